// Builds the shapes of glyphs.
import { signedArea } from '../../geometry/contour.ts';
import { type Outline, Verb } from '../../geometry/geometry.ts';

interface Contour {
  /** Those after its move. */
  readonly verbs: number[];
  readonly points: number[];
}

function reversed({ verbs, points }: Contour): Contour {
  return { verbs: verbs.toReversed(), points: points.map((_, i) => points[points.length - 2 - i + 2 * (i % 2)]) };
}

export class Path {
  readonly #contours: Contour[] = [];

  /** `points` holds x and y of each point that the verb takes. */
  add(verb: number, points: readonly number[]): this {
    const contour = this.#contours.at(-1);
    if (verb === Verb.move || !contour) this.#contours.push({ verbs: [], points: points.slice(-2) });
    else {
      contour.verbs.push(verb);
      contour.points.push(...points);
    }
    return this;
  }

  polygon(points: readonly number[]): this {
    for (let i = 0; i < points.length; i += 2) this.add(i === 0 ? Verb.move : Verb.line, points.slice(i, i + 2));
    return this;
  }

  /** Fonts differ in which way round they go. All go anticlockwise here, so that glyphs that overlap never cancel. */
  toOutline(): Outline {
    const drawn = this.#contours.filter(({ verbs }) => verbs.length > 0);
    const area = drawn.reduce((sum, { points }) => sum + signedArea(points), 0);
    const contours = area < 0 ? drawn.map(reversed) : drawn;
    return {
      kind: 'outline',
      verbs: Uint8Array.from(contours.flatMap(({ verbs }) => [Verb.move, ...verbs])),
      points: Float64Array.from(contours.flatMap(({ points }) => points)),
    };
  }
}
