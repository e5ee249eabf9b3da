import { elementOf, frameArena } from '../core/memory';
import { DRAW_LINES, DRAW_OUTLINE, DRAW_POINTS, type Draw, IN_SHADOW, IN_TINT, type Pass } from '../layout';
import { binLines, binPoints } from './bin-marks';
import { binMesh } from './bin-meshes';
import { binOutline } from './bin-outlines';
import { openBins } from './bins';
import { opacityOf, type Placement, partOf, place, placementOf, sceneOf } from './placement';

function binCopy(placement: Placement, instance: i32): void {
  const kind = placement.draw.kind;
  if (kind < DRAW_OUTLINE) {
    binMesh(placement, instance);
    return;
  }
  place(placement, instance);
  const part = partOf(placement, instance, frameArena);
  if (kind === DRAW_LINES) binLines(part);
  else if (kind === DRAW_POINTS) binPoints(part);
  else binOutline(part);
}

/** Some copies of a draw may be opaque while others are not. @inline */
function takesPart(pass: Pass, draw: Draw, opacity: f32): bool {
  if (!(opacity > 0)) return false;
  return pass.selects < IN_SHADOW || (opacity < 1 || draw.clearness > 0) === (pass.selects === IN_TINT);
}

/** Sorts all that a pass draws into its tiles. Of things equally deep, what is binned first is seen in front. */
export function binPass(pass: Pass): void {
  openBins(pass);
  const scene = sceneOf(pass);
  for (let index = 0; index < scene.drawCount; index++) {
    const draw = elementOf<Draw>(scene.draws, index);
    if (!(draw.passes & pass.selects)) continue;
    const placement = placementOf(pass, draw);
    for (let instance = draw.instanceCount - 1; instance >= 0; instance--) {
      if (takesPart(pass, draw, opacityOf(draw, instance))) binCopy(placement, instance);
    }
  }
}
