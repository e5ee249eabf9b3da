import libtess from 'libtess';
import type { Vec2 } from '../math/vec3.ts';
import type { Contour } from './contour.ts';

/** Anticlockwise triangles, corner by corner, that cover what some contours enclose. They may cross and touch. */
export function fillContours(contours: readonly Contour[], rule: 'even-odd' | 'non-zero'): Vec2[] {
  const { GluTesselator, gluEnum, windingRule } = libtess;
  const corners: Vec2[] = [];
  const tessellator = new GluTesselator();
  tessellator.gluTessCallback(gluEnum.GLU_TESS_VERTEX, (corner: Vec2) => corners.push(corner));
  tessellator.gluTessCallback(gluEnum.GLU_TESS_COMBINE, ([x, y]: number[]) => [x, y]);
  if (rule === 'non-zero')
    tessellator.gluTessProperty(gluEnum.GLU_TESS_WINDING_RULE, windingRule.GLU_TESS_WINDING_NONZERO);
  tessellator.gluTessNormal(0, 0, 1);
  tessellator.gluTessBeginPolygon(undefined);
  for (const contour of contours) {
    tessellator.gluTessBeginContour();
    for (let at = 0; at < contour.length; at += 2) {
      tessellator.gluTessVertex([contour[at], contour[at + 1], 0], [contour[at], contour[at + 1]]);
    }
    tessellator.gluTessEndContour();
  }
  tessellator.gluTessEndPolygon();
  return corners;
}
