// A cone tree, after TBAG's and Xerox PARC's. Press a name, or type one, and each cone turns to bring it to the front.
import {
  add,
  cone,
  cos,
  film,
  group,
  line,
  mul,
  type Signal,
  signal,
  sin,
  sphere,
  text,
  type Vec3,
  variable,
  vector,
} from 'kinora';

interface Tree {
  readonly [name: string]: Tree;
}

const leaves = (names: string): Tree => Object.fromEntries(names.split(' ').map((name) => [name, {}]));
const VERTEBRATES: Tree = {
  Mammals: leaves('Otter Bat Whale Hare Lynx Mole'),
  Birds: leaves('Eagle Wren Heron Owl Swift'),
  Reptiles: leaves('Gecko Adder Turtle Caiman'),
  Amphibians: leaves('Frog Newt Toad Olm'),
  Fishes: leaves('Pike Eel Ray Cod Shark'),
};
const COLORS = ['#ff6b57', '#ffc94d', '#7ddf9a', '#4db8ff', '#b98cff'];
const [RADII, DROPS] = [
  [3.9, 1.25],
  [1.9, 1.7],
];

export default film((stage) => {
  const chosen = variable(['Vertebrates']);
  const choosers = new Map<string, () => void>();

  /** `turns` start the animations that bring it to the front. */
  const grow = (
    path: string[],
    tree: Tree,
    at: Signal<Vec3>,
    color: string,
    turns: (() => ReturnType<typeof chosen.set>)[],
  ) => {
    const [name, level, children] = [path[path.length - 1], path.length - 1, Object.entries(tree)];
    const isChosen = chosen.map((names) => names.includes(name));
    const caption = text(name, { size: level < 2 ? 0.3 : 0.22, faceCamera: true }).move([
      0,
      level < 2 ? 0.36 : -0.3,
      0.1,
    ]);
    const mark = group(
      sphere({ radius: level < 2 ? 0.15 : 0.1 }).color(color),
      caption.color((t) => (isChosen.at(t) ? '#ffe066' : 'white')),
    );
    const choose = () => stage.play(chosen.set(path), ...turns.map((turn) => turn()));
    stage
      .pick(
        stage.add(
          mark
            .scale((t) => (isChosen.at(t) ? 1.25 : 1))
            .move(at)
            .named(name),
        ),
      )
      .on(choose);
    choosers.set(name.toLowerCase(), choose);
    if (children.length === 0) return;

    const [spin, radius, drop] = [variable(0.3), RADII[level], DROPS[level]];
    const shade = cone({ from: [0, -drop, 0], to: [0, 0, 0], radius })
      .move(at)
      .color(color);
    stage.add(
      shade
        .opacity(level === 0 ? 0.05 : 0.14)
        .material({ unlit: true })
        .pickable(false),
    );
    for (const [i, [child, below]] of children.entries()) {
      const [bearing, tint] = [(2 * Math.PI * i) / children.length, level === 0 ? COLORS[i] : color];
      const angle = add(spin, bearing);
      const place = add(at, vector(mul(radius, sin(angle)), -drop, mul(radius, cos(angle))));
      stage.add(line([at, place]).color(tint).opacity(0.7).pickable(false));
      const shortWay = () => 2 * Math.PI * Math.round((spin.at(stage.now) + bearing) / (2 * Math.PI)) - bearing;
      grow([...path, child], below, place, tint, [...turns, () => spin.to(shortWay(), { lasts: 1.2 })]);
    }
  };
  grow(['Vertebrates'], VERTEBRATES, signal([0, 0, 0]), '#e3e8ef', []);

  stage.field('Find').changed.on((name) => choosers.get(name.trim().toLowerCase())?.());
  stage.camera({ at: [0, 3.6, 17], lookAt: [0, -2.85, 0], fov: 25.5 });
  stage.wait(0.5);
  choosers.get('heron')?.();
  stage.wait(0.5);
});
