// TBAG's ColorView: one colour as a ball in the RGB cube, as three sliders in the scene, and as three on the page.
// Each moves the others, and the cube turns by its edges.
import {
  box,
  cylinder,
  equal,
  film,
  group,
  label,
  line,
  mul,
  rgb,
  sphere,
  text,
  tube,
  type Vec3,
  variable,
  vector,
} from 'kinora';

const SIDE = 3;
const CORNERS = Array.from({ length: 8 }, (_, i): Vec3 => [i & 1, (i >> 1) & 1, i >> 2]);
const tint = (point: Vec3) => rgb(...point);

export default film((stage) => {
  const levels = Object.entries({ red: 0.95, green: 0.45, blue: 0.25 }).map(([name, first]) =>
    stage.slider(name, first, { min: 0, max: 1 }),
  );
  const point = variable([0, 0, 0]);
  stage.assert(equal(point, vector(levels[0], levels[1], levels[2])));

  const turn = variable(-0.45);
  const edges = CORNERS.flatMap((from) =>
    [0, 1, 2]
      .filter((axis) => from[axis] === 0)
      .map((axis) => {
        const along = (s: number) => from.with(axis, s) as unknown as Vec3;
        return tube(along, { radius: 0.012, color: tint });
      }),
  );
  const frame = group(
    edges,
    CORNERS.map((corner) => sphere({ radius: 0.04 }).move(corner).color(tint(corner))),
  );
  const plumbs = [0, 1, 2].map((axis) =>
    line((t) => [point.at(t), point.at(t).with(axis, 0) as unknown as Vec3], { dash: 'dashed' }),
  );
  const ball = sphere({ radius: 0.1 }).move(point).color(point.map(tint)).named('ball');
  const cube = group(frame.material({ unlit: true }).named('frame'), group(plumbs).opacity(0.6).pickable(false), ball);
  const view = stage.add(
    group(cube.move([-0.5, -0.5, -0.5]).scale(SIDE))
      .rotate([0, 1, 0], turn)
      .move([-2.2, 0, 0]),
  );
  stage.drag(view.part('ball'), { moves: point, min: 0, max: 1 });
  stage.drag(view.part('frame'), { moves: turn, axis: [0, 1, 0], about: view });

  for (const [axis, level] of levels.entries()) {
    const height = mul(SIDE, level);
    const track = tube((s) => [0, SIDE * s, 0], {
      radius: 0.06,
      color: ([, y], t) => tint(point.at(t).with(axis, y / SIDE) as unknown as Vec3),
    });
    const knob = cylinder({ radius: 0.26, height: 0.2 })
      .move(vector(0, height, 0))
      .color(['#ff4d4d', '#3fd15f', '#4d7dff'][axis]);
    const caption = label(['R', 'G', 'B'][axis], { at: [0, -0.15, 0], side: 'bottom' });
    const slider = stage.add(
      group(track.material({ unlit: true }), knob.named('knob'), caption).move([1.3 + axis * 0.9, -SIDE / 2, 0]),
    );
    stage.drag(slider.part('knob'), { moves: height, line: [0, 1, 0], min: 0, max: SIDE });
  }

  stage.add(
    box({ size: [1.2, 1.2, 0.01] })
      .move([4.6, 0.3, 0])
      .color(point.map(tint))
      .material({ unlit: true }),
  );
  const hex = point.map(
    (all) =>
      `#${all
        .map((level) =>
          Math.round(255 * level)
            .toString(16)
            .padStart(2, '0'),
        )
        .join('')}`,
  );
  stage.add(text(hex, { size: 0.28, at: [4.6, -0.65, 0] }));
  stage.camera({ at: [0.4, 3, 14], lookAt: [0.4, -0.1, 0], fov: 26 });
  stage.play(...[0.2, 0.75, 0.9].map((goal, axis) => levels[axis].to(goal, { lasts: 2 })));
});
