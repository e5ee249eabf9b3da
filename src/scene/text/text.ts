import { checkPositive, checkVec3 } from '../../math/check.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Varying } from '../../time/signal.ts';
import { type Place, pointOf } from '../camera.ts';
import { type Node, nodeOf } from '../node.ts';
import { REQUIRED, readSettings } from '../settings.ts';
import type { FontChoice } from './fonts.ts';
import { loadTypesetter, type Typesetter, warnOfMissing } from './typesetter.ts';
import { checkWording, spell, type Wording } from './wording.ts';

export interface TextOptions extends FontChoice {
  readonly size?: Varying<number>;
  readonly at?: Place;
}

function lettering(kind: 'text' | 'label', wording: Varying<Wording>, options: TextOptions): Node {
  let typesetter: Typesetter | undefined;
  return nodeOf({
    kind,
    draws: 'outline',
    settings: readSettings<{ text: Wording; size?: number; at: Vec3 }>(
      kind,
      { ...options, text: wording, at: pointOf(options.at) },
      { text: [checkWording, REQUIRED], size: [checkPositive], at: [checkVec3, [0, 0, 0]] },
      ['font', 'bold', 'italic'],
    ),
    place: ({ at }) => mat.translation(at),
    async load(host) {
      typesetter = await loadTypesetter(host, options);
    },
    draw(pen, { text, size }) {
      if (!typesetter) return;
      const typeset = typesetter.set(spell(text, {}));
      warnOfMissing(pen, typeset);
      const em = size ?? (kind === 'label' ? 34 * pen.pixelScale : 0.5);
      const y = kind === 'label' ? 0.5 : (typeset.descent - typeset.ascent) / 2;
      pen.draw(typeset.outline, {
        matrix: mat.multiply(mat.scaling([em, em, em]), mat.translation([-typeset.advance / 2, y, 0])),
        billboard: kind === 'label' ? { anchor: [0, 0, 0], units: 'pixels' } : undefined,
      });
    },
  });
}

/** Words, flat in the scene. */
export function text(wording: Varying<Wording>, options: TextOptions = {}): Node {
  return lettering('text', wording, options);
}

/** Words of one size on screen, beside a point. */
export function label(wording: Varying<Wording>, options: TextOptions = {}): Node {
  return lettering('label', wording, options);
}
