import { box, fadeOut, film, label, orbit, sphere, sun, tex, text } from 'kinora';
import { axes, graph, heightField } from 'kinora/plot';
import { describe, expect, test } from 'vitest';
import { textsOf } from '../plot/support.ts';
import { inkOf, open } from '../text/support.ts';

const small = film({ duration: 1 }, (stage) => stage.add(box({ size: 1e-3 }), text('small')));
const plot = film({ duration: 1 }, (stage) => stage.add(axes(graph(Math.sin))));
const circled = film({ duration: 1 }, (stage) => [stage.add(box({ size: 50 })), stage.camera(orbit())]);
const mover = film({ duration: 2 }, (stage) => stage.add(sphere().move((t) => [10 * t, 0, 0])));
const cameraAt = (take, t) => take.at(t).views[0].camera.matrix;
const like = (numbers) => [...numbers].map((number) => expect.closeTo(number, 5));

describe('films that follow one another', () => {
  test('are each framed as they are alone, whatever lights and captions the reel has', async () => {
    const reel = await open((stage) => {
      stage.add(sun(), text(' ').pin('center'));
      for (const each of [small, plot, circled]) stage.run(each);
    });
    for (const [i, each] of [small, plot, circled].entries()) {
      const alone = await open(each.build, { duration: 1 });
      expect([...cameraAt(reel, i + 0.5)]).toEqual(like(cameraAt(alone, 0.5)));
    }
  });

  test('share a camera with what is on stage with them, and with other parts of the same film', async () => {
    const furnished = await open((stage) => [stage.add(box()), stage.run(small), stage.run(mover)]);
    expect(cameraAt(furnished, 0.5)).toEqual(cameraAt(furnished, 2));
    const replayed = await open((stage) => [
      stage.run(mover, { to: 1 }),
      stage.run(small),
      stage.run(mover, { from: 1 }),
    ]);
    expect(cameraAt(replayed, 0.5)).toEqual(cameraAt(replayed, 2.5));
    expect(cameraAt(replayed, 0.5)[12]).toBeGreaterThan(10);
  });

  test('do not change the framing of what the reel shows itself', async () => {
    const reel = await open((stage) => [stage.run(circled), stage.add(box()), stage.wait(1)]);
    expect([...cameraAt(reel, 1.5)]).toEqual(like(cameraAt(await open((stage) => stage.add(box())), 0)));
  });

  test('are framed within a reel of reels, also in holds and freeze frames', async () => {
    const inner = film((stage) => [stage.run(plot), stage.run(small, { from: 0.5, to: 0.5, lasts: 1 })]);
    const reel = await open((stage) => [stage.run(circled), stage.run(inner, { hold: 1 })]);
    expect([...cameraAt(reel, 3.5)]).toEqual(like(cameraAt(await open(small.build), 0)));
  });
});

const inkAt = (take, words, t = 0) => inkOf(take.at(t).overlay.filter(({ geometry }) => geometry.text === words));

describe('words pinned to one place', () => {
  test.each([
    ['top-left', 'first', 'second'],
    ['bottom', 'second', 'first'],
  ] as const)('follow each other from the edge, at the %s', async (place, upper, lower) => {
    const take = await open((stage) => stage.add(text('first').pin(place), text('second').pin(place)));
    expect(inkAt(take, upper)[0][1]).toBeGreaterThan(inkAt(take, lower)[1][1]);
  });

  test('take the room of one that has faded, and pay no heed to shapes or to words that were moved', async () => {
    const alone = await open((stage) => stage.add(text('second').pin('top')));
    const take = await open((stage) => {
      const first = stage.add(text('first').pin('top'));
      stage.add(box().pin('top'), text('moved').move([0, -3, 0]).pin('top'), text('second').pin('top'));
      stage.play(fadeOut(first));
    });
    expect(inkAt(take, 'second', 1)[0][1]).toBeCloseTo(inkAt(alone, 'second')[0][1]);
  });
});

describe('the automatic camera and what is pinned', () => {
  const flat = () => axes({ x: 'time', y: 'height', title: 'A title of some length' }, graph(Math.sin));
  const solid = () =>
    axes(
      { x: 'east', y: 'north', z: 'up' },
      heightField((x, y) => x * y, { steps: 4 }),
    );

  test.each([
    ['a flat plot', flat, [1920, 1080], {}],
    ['a flat plot in a square', flat, [800, 800], {}],
    ['a turning plot', solid, [1200, 1000], orbit({ period: 4 })],
  ])('keep the words of %s apart', async (_, make, size, camera) => {
    const build = (stage) => [
      stage.add(make(), tex('\\frac{a+b+c}{d}').pin('top-left'), text('Temperature: 20 °C').pin('bottom-left')),
      stage.camera(camera),
    ];
    const take = await open(build, { size, duration: 4 });
    for (const t of [0, 0.7, 1.3, 2.1]) {
      const corners = textsOf(take, t).flatMap((each) =>
        each.corners.map(([x, y]) => [x - size[0] / 2, size[1] / 2 - y]),
      );
      for (const [min, max] of take.at(t).overlay.map((item) => inkOf([item])))
        expect(corners.filter(([x, y]) => x > min[0] && x < max[0] && y > min[1] && y < max[1])).toEqual([]);
    }
  });

  test('let a readout show where that camera is', async () => {
    const take = await open((stage) => {
      const camera = stage.camera(orbit());
      stage.add(
        sphere(),
        label('ball', { at: [0, 1, 0] }),
        text(camera.position.map((at) => Math.hypot(...at))).pin('top'),
      );
    });
    expect(Number(take.at(0).overlay[0].geometry.text)).toBeCloseTo(Math.hypot(...cameraAt(take, 0).slice(12, 15)), 1);
  });
});
