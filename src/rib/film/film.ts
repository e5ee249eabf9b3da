import { numberedFiles } from '../../formats/data/numbered-files.ts';
import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import { clamp, mix } from '../../math/scalar.ts';
import { atLocation } from '../../math/site.ts';
import * as vec from '../../math/vec3.ts';
import { type Film, film } from '../../scene/film.ts';
import type { Camera } from '../../scene/frame.ts';
import type { Host } from '../../scene/host.ts';
import { checkFps } from '../../scene/limits.ts';
import { type Node, nodeOf } from '../../scene/node.ts';
import type { Stage } from '../../scene/stage.ts';
import { matrixAt, ORIGIN } from '../placement.ts';
import { readRibFiles } from '../read.ts';
import type { RibFile, Scene } from '../scene.ts';
import { cameraOf, sizeOf } from './camera.ts';
import { nodeOfFile } from './nodes.ts';
import { backgroundOf, lightingOf, type Moment } from './painter.ts';
import { boundAt } from './programs.ts';

const USUAL_FPS = 30;
/** The part of a frame within which a time counts as the frame's start. */
const SLACK = 1e-6;

/** A path with `*`, `###` or `%03d` in its name stands for numbered files, unless a file has that very name. */
export async function pathsOf(host: Host, path: string): Promise<string[]> {
  const [, folder, name] = /^(.*[\\/]|)(.*)$/s.exec(path) as RegExpExecArray;
  if (!/\*|#|%\d*d/.test(name) || (await host.list(folder || '.')).includes(name)) return [path];
  return (await numberedFiles(host, path)).map((file) => file.path);
}

/** Each frame lasts 1 / fps, over which its shutter goes from open to closed. */
function clockOf(scenes: readonly Scene[], fps: number): (t: number) => Moment {
  return (t) => {
    const index = clamp(Math.floor(t * fps + SLACK), 0, scenes.length - 1);
    const [scene, share] = [scenes[index], t * fps - index];
    return { scene, time: mix(...scene.options.shutter, share < SLACK ? 0 : Math.min(share, 1)) };
  };
}

/** Shows bare objects from the front, a little above and to the side, in RenderMan's own handedness. */
function cameraAround(bounds: box.Bounds): Camera {
  const radius = box.diagonal(bounds) / 2 || 1;
  const [middle, distance] = [box.centre(bounds), 3.4 * radius];
  const eye = vec.addScaled(middle, vec.normalize([0.5, 0.4, -1]), distance);
  const matrix = mat.multiply(mat.lookAt(eye, middle, vec.Y), mat.scaling([-1, 1, 1]));
  return { matrix, projection: 'perspective', screen: { distance, size: 2.15 * radius }, shift: [0, 0] };
}

function lightsOf(momentAt: (t: number) => Moment): Node {
  return nodeOf({
    kind: 'RIB lights',
    draw(pen, _, t): void {
      const { scene, time } = momentAt(t);
      // A world with no lights is dark, and must not be given automatic ones.
      if (lightingOf(scene).isDark && scene.toCamera) pen.light({ kind: 'ambient', radiance: vec.ZERO });
      for (const light of lightingOf(scene).at(time)) pen.light(light);
      const imager = scene.options.imager?.compiled;
      if (imager) pen.imager(boundAt(imager, { scene, time }));
    },
  });
}

function build(stage: Stage, file: RibFile, fps: number): void {
  const momentAt = clockOf(file.scenes, fps);
  const objects = stage.add(nodeOfFile(file, momentAt, !file.scenes[0].toCamera));
  stage.add(lightsOf(momentAt));
  stage.camera({
    exact(t): Camera {
      const { scene, time } = momentAt(t);
      return scene.toCamera
        ? cameraOf(scene.options, matrixAt(scene.toCamera, time))
        : cameraAround(objects.bounds.at(0));
    },
  });
  stage.wait(file.scenes.length / fps);
}

/** A RIB file, or numbered ones, as a film of their frames. */
export async function ribFilm(host: Host, path: string): Promise<Film> {
  const paths = await pathsOf(host, path);
  const asFilm = await readRibFiles(host, paths);
  // Bare objects get Kinora's own lights, and so need its colours.
  const file = asFilm.scenes[0].toCamera ? asFilm : await readRibFiles(host, paths, true);
  const [{ options }] = file.scenes;
  const fps = options.fps ?? USUAL_FPS;
  const momentAt = clockOf(file.scenes, fps);
  const location = { file: host.locate(paths[0]) };
  const shutter = file.scenes.some(
    ({
      options: {
        shutter: [open, close],
      },
    }) => close > open,
  )
    ? 1
    : undefined;
  const settings = { size: sizeOf(options), fps, shutter, background: (t: number) => backgroundOf(momentAt(t).scene) };
  return atLocation(location, () =>
    film(settings, (stage) => atLocation(location, () => build(stage, file, checkFps('fps', stage.param('fps', fps))))),
  );
}

/**
 * The objects of a RIB file as a node for any film, without its camera and lights. Its frames play in turn. A
 * left-handed world has its Z turned round, so that it does not come out as its mirror image.
 */
export async function ribNode(host: Host, path: string): Promise<Node> {
  const file = await readRibFiles(host, await pathsOf(host, path), true);
  const [{ options, toCamera = ORIGIN }] = file.scenes;
  const node = atLocation({ file: host.locate(path) }, () =>
    nodeOfFile(file, clockOf(file.scenes, options.fps ?? USUAL_FPS), true),
  );
  const isLeftHanded = mat.determinant(cameraOf(options, matrixAt(toCamera, options.shutter[0])).matrix) < 0;
  return isLeftHanded ? nodeOf({ kind: 'RIB file', children: [node.scale([1, 1, -1])] }) : node;
}
