// Pairs the parts of a morph: click one on the left, then one on the right.
import { useSignal, useSignalEffect } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { boundsOfCopies, exactBounds } from '../../geometry/extent.ts';
import * as box from '../../math/bounds.ts';
import { hsl } from '../../math/color.ts';
import { IDENTITY } from '../../math/mat4.ts';
import { Viewport } from '../../player/viewport/viewport.ts';
import type { Frame, Item } from '../../scene/frame.ts';
import { automaticLights, CLEAR_VIEW } from '../../scene/frame-defaults.ts';
import { pick } from '../../scene/input/pick.ts';
import { DEFAULT_BACKGROUND } from '../../scene/theme.ts';
import { plainValue, spell } from '../../story/editing/words.ts';
import { Button } from '../parts/button.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { drag } from '../parts/drag.ts';
import type { Entry } from '../shared/survey.ts';
import { say } from '../state/commands.ts';
import { ask, errors, survey } from '../state/film.ts';
import { closeDialog } from '../state/layout.ts';
import { settingCommand, slotOf, subjectOf, unsettingCommand } from '../state/phrasing.ts';
import { cameraOf, framing, type Lens, orbited, zoomed } from '../view/lens.ts';
import { mainLens } from '../view/views.ts';
import type { MorphEnds, MorphPart } from '../worker/morphs.ts';

const SIZE = [800, 600] as const;
/** Hues this far apart stay distinct however many there are. */
const GOLDEN = 0.381966;

interface EndProps {
  readonly label: string;
  readonly parts: readonly MorphPart[];
  readonly chosen?: string;
  /** Which of the groups a part is in. */
  groupOf(name: string): number;
  onChoose(name: string): void;
}

const colorOf = (group: number): ReturnType<typeof hsl> => hsl((0.6 + group * GOLDEN) % 1, group < 0 ? 0 : 0.7, 0.58);

function lensFor(parts: readonly MorphPart[]): Lens {
  const boundsOf = ({ geometry, matrix, instances }: Item): box.Bounds =>
    instances
      ? box.transform(boundsOfCopies(exactBounds(geometry, IDENTITY), instances), matrix)
      : exactBounds(geometry, matrix);
  const bounds = parts.flatMap(({ items }) => items.map(boundsOf)).reduce(box.union, box.EMPTY);
  return zoomed(framing(mainLens.peek(), bounds), 0.7);
}

function frameOf({ parts, groupOf }: EndProps, lens: Lens): Frame {
  const camera = cameraOf(lens);
  const items = parts.flatMap(({ name, items: own }) =>
    own.map((item) => ({
      ...item,
      name,
      material: { ...item.material, color: colorOf(groupOf(name)).toLinear(), texture: undefined },
    })),
  );
  const view = { ...CLEAR_VIEW, id: 'end', camera, lights: automaticLights(camera.matrix), items };
  return {
    time: 0,
    size: SIZE,
    background: { color: DEFAULT_BACKGROUND.toLinear(), opacity: 1 },
    views: [view],
    overlay: [],
  };
}

function End(props: EndProps): JSX.Element {
  const { label, parts, chosen, groupOf, onChoose } = props;
  const holder = useRef<HTMLDivElement>(null);
  const viewport = useMemo(() => new Viewport(), []);
  const [lens, setLens] = useState(() => lensFor(parts));
  const [hovered, setHovered] = useState<string>();
  const frame = frameOf(props, lens);
  useLayoutEffect(() => {
    holder.current?.append(viewport.element);
    return () => viewport.close();
  }, []);
  useLayoutEffect(() => {
    viewport.show(frame);
    viewport.set({ highlight: ({ name }) => name === hovered || name === chosen });
  });
  const under = (event: PointerEvent): string | undefined => pick(frame, viewport.locate(event))?.item.name;
  const press = (start: PointerEvent): void => {
    const name = under(start);
    const move = (at: PointerEvent): void =>
      setLens(orbited(lens, [(at.clientX - start.clientX) / 300, (at.clientY - start.clientY) / 300]));
    drag(start, { move, click: () => name !== undefined && onChoose(name) });
  };
  return (
    <fieldset aria-label={label}>
      <div
        class="end"
        ref={holder}
        onPointerDown={press}
        onPointerMove={(event) => event.buttons || setHovered(under(event))}
      />
      <div class="chips">
        {parts.map(({ name }) => (
          <Button key={name} look="raised" pressed={name === chosen} onClick={() => onChoose(name)}>
            <i style={{ background: String(colorOf(groupOf(name))) }} />
            {name}
          </Button>
        ))}
      </div>
    </fieldset>
  );
}

export function Pairing({ entry }: { entry: Entry }): JSX.Element {
  const found = useSignal<MorphEnds | undefined>(undefined);
  const [chosen, setChosen] = useState<readonly (string | undefined)[]>([undefined, undefined]);
  useSignalEffect(() => {
    if (!survey.value.entries.some(({ key }) => key === entry.key)) return;
    void ask('morph', entry.key).then((ends) => {
      found.value = ends;
    });
  });
  const subject = subjectOf(entry);
  const { written } = slotOf(subject, 'pairs');
  const pairs = [(written && plainValue(written)) ?? []].flat().map(String);
  const keep = (list: readonly string[]): boolean =>
    say(list.length > 0 ? settingCommand(subject, { pairs: spell(list) }) : unsettingCommand(subject, 'pairs'));
  const choose = (side: number, name: string): void => {
    const both = chosen.with(side, chosen[side] === name ? undefined : name);
    const isPair = !both.includes(undefined);
    if (isPair) keep([...new Set([...pairs, both.join('=')])]);
    setChosen(isPair ? [undefined, undefined] : both);
  };
  const { ends = [], groups = [] } = found.value ?? {};
  const buttons = (
    <>
      <span class="note chips">
        {pairs.map((pair) => (
          <Button
            key={pair}
            look="raised"
            icon={X}
            label={`Part ${pair}`}
            onClick={() => keep(pairs.filter((each) => each !== pair))}
          >
            {pair.replace('=', ' → ')}
          </Button>
        ))}
      </span>
      <Button look="primary" submits>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title={`Pair the parts of ${entry.name}`} isWide buttons={buttons} onSubmit={closeDialog}>
      <p class="note">
        Click a part on one side, then what it becomes on the other. Parts of one colour go to each other.
      </p>
      <div class="ends">
        {ends.map((parts, side) => (
          <End
            key={['From', 'To'][side]}
            label={['From', 'To'][side]}
            parts={parts}
            chosen={chosen[side]}
            groupOf={(name) => groups.findIndex((group) => group[side].includes(name))}
            onChoose={(name) => choose(side, name)}
          />
        ))}
      </div>
      {errors.value[0] && <p role="alert">{errors.value[0].message}</p>}
    </Dialog>
  );
}
