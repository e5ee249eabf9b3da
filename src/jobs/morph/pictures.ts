import type { Vec2 } from '../../math/vec3.ts';
import { morphPictures } from '../../morph/picture/node.ts';
import { amountOf, type Pace } from '../../morph/scenes/film.ts';
import { type Film, film } from '../../scene/film.ts';
import type { Image } from '../../scene/frame.ts';

export const isPicture = (file: string): boolean => /\.(png|jpe?g|webp|gif|tiff?|avif)$/i.test(file);

/** One picture into another, filling the height of the frame. Landmarks are in fractions or, if any is over 1, pixels. */
export function pictureFilm(
  pictures: readonly Image[],
  marks: readonly (readonly (readonly number[])[])[],
  pace: Pace,
): Film {
  const isInPixels = marks.flat(2).some((value) => value > 1);
  const placeOf = (point: readonly number[], { width, height }: Image): Vec2 =>
    point.map((value, axis) => (isInPixels ? value / (axis ? height : width) : value)) as unknown as Vec2;
  const landmarks = marks.map(([from, to]) => [placeOf(from, pictures[0]), placeOf(to, pictures[1])] as const);
  return film({ duration: pace.frames / pace.fps, fps: pace.fps, size: pace.size }, (stage) => {
    stage.add(morphPictures(pictures[0], pictures[1], amountOf(pace), { landmarks }));
    stage.camera({ at: [0, 0, 1], height: 1 });
  });
}
