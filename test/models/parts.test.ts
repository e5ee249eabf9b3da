import { group, model } from 'kinora';
import { load } from 'kinora/node';
import { describe, expect, it } from 'vitest';
import { itemsAt, near } from '../scene/support.ts';
import { failureOf } from '../support/failure.ts';
import { folderWith } from '../support/folder.ts';
import { clip, gltf, openModel, openWith } from './support.ts';

const [RED, GREEN, BLUE, WHITE] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [1, 1, 1],
];

/** A red body, and on an axle that is scaled by 2, a green wheel and one with no material. */
const CAR = {
  'car.gltf': gltf((store) => ({
    materials: [RED, GREEN].map((color) => ({
      pbrMetallicRoughness: { baseColorFactor: [...color, 1], roughnessFactor: 0.1 },
    })),
    meshes: [0, 1, undefined].map((material) => ({ primitives: [{ attributes: { POSITION: 0 }, material }] })),
    nodes: [
      { name: 'body', mesh: 0 },
      { name: 'axle', children: [2, 3], translation: [0, 0, 1], scale: [2, 2, 2] },
      { name: 'wheel', mesh: 1, translation: [1, 0, 0] },
      { name: 'wheel', mesh: 2, translation: [-1, 0, 0] },
    ],
    animations: [clip(store, { name: 'jump', path: 'translation', times: [0, 1.2], values: [0, 0, 0, 0, 6, 0] })],
  })),
};
const openCar = (change) => openModel(CAR, { clip: false }, change);
const colors = (take, t = 0) => itemsAt(take, t).map(({ material }) => material.color);

describe('colours', () => {
  it.each([
    ["a model's replace the file's", (car) => car.color('blue'), [BLUE, BLUE, BLUE]],
    ["a part's reach all below it", (car) => car.edit('axle', (axle) => axle.color('blue')), [RED, BLUE, BLUE]],
    [
      'a part keeps its own',
      (car) => car.edit('wheel#2', (wheel) => wheel.color('white')).color('blue'),
      [BLUE, BLUE, WHITE],
    ],
    ["a group's reach only what has none", (car) => group(car).color('blue'), [RED, GREEN, BLUE]],
    ['a part that is picked out keeps what it inherited', (car) => car.color('blue').part('wheel'), [BLUE]],
  ])('%s', async (_, change, expected) => {
    expect(colors(await openCar(change))).toEqual(near(expected));
  });

  it('set out each from its own when a handle animates them, and leave the finish alone', async () => {
    const take = await openWith(CAR, async (stage) => {
      const car = stage.add(await model('car.gltf'));
      stage.play(car.to({ color: 'blue' }), car.part('body').to({ position: [1, 1, 1] }));
    });
    expect(colors(take, 0.001).slice(0, 2)).toEqual(near([RED, GREEN], 3));
    expect(colors(take, 1)).toEqual(near([BLUE, BLUE, BLUE]));
    expect(itemsAt(take, 1)[0].material.roughness).toBe(0.1);
  });

  it('stay when the material is replaced', async () => {
    const [{ material }] = itemsAt(await openCar((car) => car.material({ roughness: 0.9 })), 0);
    expect(material).toMatchObject({ color: near(RED), roughness: 0.9, metalness: 0 });
  });
});

describe('parts', () => {
  it('are listed by the paths that samples use, and a wrong name gets the nearest', async () => {
    let parts = [];
    const take = await openCar((car) => {
      parts = car.parts;
      return car;
    });
    expect(parts).toEqual(['body', 'axle', 'axle/wheel', 'axle/wheel#2']);
    expect(Object.keys(take.sample(0).objects)).toEqual(parts);
    expect((await failureOf(() => openCar((car) => car.hide('weel')))).remedy).toContain('"wheel"');
  });

  it('are hidden, all of one name together', async () => {
    expect(colors(await openCar((car) => car.hide('wheel')))).toEqual(near([RED]));
  });

  it("turn about their own origins, and move in the model's units", async () => {
    const take = await openCar((car) => car.edit('wheel', (wheel) => wheel.rotate([0, 0, 1], Math.PI).move([0, 1, 0])));
    expect(take.sample(0).objects['axle/wheel']).toMatchObject({
      position: near([2, 1, 1]),
      bounds: near([
        [0, -1, 1],
        [2, 1, 1],
      ]),
    });
  });

  it('are picked out where they stand', async () => {
    const take = await openCar((car) =>
      car
        .edit('axle', (axle) => axle.move([0, 1, 0]))
        .move([10, 0, 0])
        .part('axle/wheel'),
    );
    expect(take.sample(0).objects).toMatchObject({ wheel: { position: [12, 1, 1], scale: [2, 2, 2] } });
  });

  it('stand upright in a film whose up is Z', async () => {
    const take = await openWith(CAR, async (stage) => stage.add(await model('car.gltf')), { up: 'z' });
    expect(take.sample(0).objects.body.bounds[1]).toEqual([1, 0, 1]);
  });

  it('take sentences in a script', async () => {
    const script = `SCRIPT Drive LASTS 3;
      VAR MODEL car; PART body, left;
      AT 0: car set file "car.gltf" clip "jump" speed 0.5; body set model car color "blue"; left set model car name "wheel#2";
      AT 1: left set color "white" y 1 LASTS 1;
      AT 2.5: body disappears;`;
    const take = await load(folderWith({ ...CAR, 'a.story': script }).path('a.story'));
    expect(colors(take, 2)).toEqual(near([BLUE, GREEN, WHITE]));
    expect(take.sample(2).objects).toMatchObject({
      'car/body': { position: near([0, 5, 0], 5) },
      'car/axle/wheel#2': { position: [-2, 2, 1] },
    });
    expect(take.sample(3).objects['car/body'].visible).toBe(false);
  });
});

describe('a model as a film', () => {
  const open = (params) => load(folderWith(CAR).path('car.gltf'), { params });

  it('turns once while its clip plays a whole number of times', async () => {
    const take = await open({});
    const eye = (t) => take.at(t).views[0].camera.matrix;
    expect(take.duration).toBeCloseTo(8.4);
    expect(eye(take.duration)).toEqual(near(eye(0)));
    expect(eye(4.2)[8]).toBeCloseTo(-eye(0)[8]);
    expect(take.sample(1.8).objects.body.position).toEqual(near([0, 3, 0], 5));
  });

  it('is the bare model, for the length of its clip, with turntable=false', async () => {
    expect(await open({ turntable: 'false' })).toMatchObject({ duration: 1.2, hasCamera: false });
    const turned = await open({ turntable: false, up: 'z', scale: 1000 });
    expect(turned.sample(0).objects.axle.position).toEqual([0, 1000, 0]);
    expect((await open({ clip: 'none' })).sample(1).objects.body.position).toEqual([0, 0, 0]);
    expect((await failureOf(() => open({ clip: 'jmup' }))).remedy).toContain('"jump"');
  });
});
