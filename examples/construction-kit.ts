// TBAG's construction kit. Add balls, anchors and springs while it runs, and drag or throw any of them.
import { ambient, box, film, group, type Handle, line, sphere, sun, text, type Vec3, variable } from 'kinora';
import { drag, floor, gravity, massPoint, spring } from 'kinora/physics';

const COLORS = ['#ff6b57', '#ffc94d', '#4db8ff', '#7ddf9a'];
const HINTS = {
  Ball: 'Press the wall to add a ball',
  Anchor: 'Press the wall to add an anchor',
  Spring: 'Press two things to join them',
  Remove: 'Press something to remove it',
};

export default film({ duration: 10 }, (stage) => {
  const parts = new Set<Handle>();
  const part = (at: Vec3, isAnchor = false): Handle => {
    const body = massPoint({ at, radius: isAnchor ? 0.13 : 0.2, scripted: isAnchor, bounce: 0.6 });
    const handle = stage.add(
      body.color(isAnchor ? '#e3e8ef' : COLORS[parts.size % 4]).named(isAnchor ? 'anchor' : 'ball'),
    );
    stage.drag(handle, { plane: [0, 0, 1] });
    parts.add(handle);
    return handle;
  };
  const join = (a: Handle, b: Handle, length?: number) =>
    stage.add(spring(a, b, { stiffness: 60, damping: 0.3, length, radius: 0.07 }).pickable(false));

  const [left, right] = [part([-2.2, 3.9, 0], true), part([2.2, 3.9, 0], true)];
  const [a, b, c] = [part([-0.8, 3.7, 0]), part([0.8, 3.3, 0]), part([0.7, 2.2, 0])];
  for (const [from, to] of [
    [left, a],
    [a, b],
    [b, right],
    [a, c],
    [b, c],
  ])
    join(from, to, 1.2);

  const tool = variable<keyof typeof HINTS>('Ball');
  const mark = variable<Handle | false>(false);
  for (const name of ['Ball', 'Anchor', 'Spring', 'Remove'] as const) {
    stage.button(name).on(() => stage.play(tool.set(name), mark.set(false)));
  }
  stage.pointer().pressed.on(({ position, over }) => {
    const [using, first, pressed] = [tool.at(stage.now), mark.at(stage.now), over?.node];
    if (!pressed) {
      if (position[1] > 0.2 && (using === 'Ball' || using === 'Anchor')) part(position, using === 'Anchor');
    } else if (using === 'Remove') stage.remove(pressed);
    else if (using === 'Spring') {
      if (first && first !== pressed) join(first, pressed);
      stage.play(mark.set(first ? false : pressed));
    }
  });

  const halo = sphere({ radius: 0.3 }).move((t) => (mark.at(t) || left).position.at(t));
  const pegs = Array.from({ length: 25 }, (_, i) =>
    line([
      [i / 2 - 6, 0, -0.49],
      [i / 2 - 6, 6, -0.49],
    ]),
  );
  const rails = Array.from({ length: 12 }, (_, i) =>
    line([
      [-6, (i + 1) / 2, -0.49],
      [6, (i + 1) / 2, -0.49],
    ]),
  );
  const room = group(
    box({ size: [40, 20, 0.2] })
      .move([0, 10, -0.6])
      .color('#2c3644')
      .material({ roughness: 1 }),
    group(pegs, rails).color('#3a4657'),
    floor({ size: 60 }).color('#46536a'),
    halo.color('white').opacity((t) => (mark.at(t) ? 0.3 : 0)),
  );
  stage.add(
    room.pickable(false),
    gravity(),
    drag({ linear: 0.25 }),
    sun({ from: [-2, 4, 7], shadows: true }),
    ambient(),
  );
  stage.add(
    text((t) => HINTS[tool.at(t)], { size: 0.4 })
      .pin('top')
      .pickable(false),
  );
  stage.camera({ at: [0, 2.9, 10], lookAt: [0, 2.25, 0], fov: 30 });
});
