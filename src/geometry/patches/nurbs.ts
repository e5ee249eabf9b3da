import { mix } from '../../math/scalar.ts';
import { blendCorners, type Nurbs, type Piece } from './patch.ts';
import { Basis, controlCount, type Span, spansOf } from './spline.ts';

/** A homogeneous point, and its derivatives by u and by v. */
const sums = new Float64Array(12);

export function piecesOfNurbs(patch: Nurbs): Piece[] {
  const { points } = patch;
  const [across, along] = [new Basis(patch.u), new Basis(patch.v)];
  const stride = controlCount(patch.u);
  const spansInRow = stride - patch.u.order + 1;

  const pieceOf = (u: Span, v: Span, column: number, row: number): Piece => {
    /** Sets both bases, and gives the first control point that counts. */
    const locate = (s: number, r: number): number =>
      across.evaluate(u, mix(u.range[0], u.range[1], s)) + stride * along.evaluate(v, mix(v.range[0], v.range[1], r));
    return {
      u: u.range,
      v: v.range,
      column,
      row,
      evaluate(s, r, out): void {
        const first = locate(s, r);
        const { weights, slopes } = across;
        for (let k = 0; k < 4; k++) {
          let value = 0;
          let byU = 0;
          let byV = 0;
          for (let j = 0; j < along.weights.length; j++) {
            let ofRow = 0;
            let slope = 0;
            for (let i = 0, at = 4 * (first + j * stride) + k; i < weights.length; i++, at += 4) {
              ofRow += weights[i] * points[at];
              slope += slopes[i] * points[at];
            }
            value += along.weights[j] * ofRow;
            byU += along.weights[j] * slope;
            byV += along.slopes[j] * ofRow;
          }
          sums[k] = value;
          sums[4 + k] = byU;
          sums[8 + k] = byV;
        }
        for (let k = 0; k < 3; k++) {
          out[k] = sums[k] / sums[3];
          out[3 + k] = (sums[4 + k] - out[k] * sums[7]) * (u.range[1] - u.range[0]);
          out[6 + k] = (sums[8 + k] - out[k] * sums[11]) * (v.range[1] - v.range[0]);
        }
      },
      blend({ at, values }, width, s, r, out): void {
        const [i, j] = [u.knot + 1 - patch.u.order, v.knot + 1 - patch.v.order];
        if (at === 'corners') {
          blendCorners(values, width, [i + j * (spansInRow + 1), spansInRow + 1], [s, r], out);
          return;
        }
        const first = locate(s, r);
        for (let k = 0; k < width; k++) {
          out[k] = at === 'spans' ? values[width * (i + j * spansInRow) + k] : weighted(values, width, first, k);
        }
      },
    };
  };

  const weighted = (values: ArrayLike<number>, width: number, first: number, k: number): number => {
    let sum = 0;
    for (const [j, alongWeight] of along.weights.entries()) {
      for (const [i, acrossWeight] of across.weights.entries())
        sum += acrossWeight * alongWeight * values[width * (first + j * stride + i) + k];
    }
    return sum;
  };

  const columns = spansOf(patch.u);
  return spansOf(patch.v).flatMap((v, row) => columns.map((u, column) => pieceOf(u, v, column, row)));
}
