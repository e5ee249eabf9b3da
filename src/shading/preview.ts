import { atLocation } from '../math/site.ts';
import { type Film, film } from '../scene/film.ts';
import type { Host } from '../scene/host.ts';
import { ambient } from '../scene/lights.ts';
import { group } from '../scene/node.ts';
import { plane } from '../scene/shapes/flats.ts';
import { sphere } from '../scene/shapes/solids.ts';
import type { Stage } from '../scene/stage.ts';
import { loadProgram } from './load.ts';
import { shader } from './shader.ts';

const SECONDS = 4;

/** A film of a shader on a ball of radius 1, or for a light, shining down on one. `--set` gives its floats. */
export async function previewOf(host: Host, path: string): Promise<Film> {
  const { code } = await loadProgram(host, path);
  const floats = [...code.parameters.values()].filter(
    ({ type, size, usual }) => type === 'float' && size === 1 && usual,
  );
  const location = { file: host.locate(path) };
  const build = async (stage: Stage): Promise<void> => {
    const own = await shader(
      path,
      Object.fromEntries(floats.map(({ name, usual = [] }) => [name, stage.param(name, usual[0])])),
    );
    const ball = sphere({ radius: 1 })
      .rotate([0, 1, 0], (t) => (2 * Math.PI * t) / SECONDS)
      .color('#d8d2c8');
    const floor = plane({ size: 40 }).move([0, -1.25, 0]).color('#6b7280');
    if (own.kind === 'light')
      stage.add(
        group(
          own
            .node()
            .rotate([1, 0, 0], Math.PI / 2)
            .move([0, 2.5, 0]),
          ambient({ intensity: 0.3 }),
        ),
      );
    if (own.kind === 'imager') stage.add(own.node());
    if (own.kind === 'light' || own.kind === 'imager') stage.add(group(ball, floor));
    else stage.add(group(ball.shader(own), own.kind === 'volume' ? floor.shader(own) : floor));
    stage.camera({ at: [0, 1.4, 5], lookAt: [0, -0.1, 0], fov: 36 });
  };
  return atLocation(location, () => film({ duration: SECONDS }, build));
}
