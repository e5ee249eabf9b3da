import * as k from 'kinora';
import { describe, expect, it } from 'vitest';
import { readCurve, writeCurve } from '../../src/formats/curves/curve-file.ts';
import { expectNear } from './support.ts';

const read = (text: string, file = 'a.csv', options = {}) => readCurve(new TextEncoder().encode(text), file, options);

function failure(text: string, file: string): string {
  try {
    read(text, file);
  } catch ({ location, message }) {
    return `${location.file}:${location.line ?? ''} ${message}`;
  }
  return 'It was read.';
}

describe('a CSV curve', () => {
  it.each([
    'time,x,y,z\n0,0,0,0\n2,1,1,0\n4,2,0,0\n',
    '\ufeffZ;Y;X;Time (s);Note\r\n0;0;0;0;start\r\n\r\n0;1,0;1;2;top\r\n0;0;2;4;\r\n',
    '0 0 0 0\n2 1 1 0\n4 2 0 0',
  ])('is the natural spline through its rows: %j', (text) => {
    const curve = read(text);
    expectNear([curve.at(1), k.derivative(curve).at(2), curve.end], [0.5, 0.6875, 0, 0.5, 0, 0, 4]);
  });

  it('gives numbers and rotations, on any curve', () => {
    expect(read('t,height,who\n0,1,me\n2,3,you\n3,0,me', 'a.csv', { curve: 'linear' }).at(1)).toBe(2);
    const turning = read('t,x,y,z,w\n0,0,0,0,1\n2,0,1,0,1', 'a.csv', { type: 'rotation' });
    expectNear(turning.at(1), k.axisAngle([0, 1, 0], Math.PI / 4));
  });

  it.each([
    ['time,x\n0,0\n2,1\n\n1,2', /^a.csv:5 .*key 3 is out of order/],
    ['time,x\n0,0\n0,1', /^a.csv:3 .*key 2 has the same time/],
    ['time,x,y\n0,0,0\n1,,1', /^a.csv:3 Key 2 of the curve lacks a number/],
    ['time,x\n0,0\n1,1\n2,oops', /^a.csv:4 /],
    ['time\n0\n1', /^a.csv: .*no values/],
    ['time,x\n', /^a.csv: .*no keys/],
  ])('is refused at its line: %j', (text, message) => {
    expect(failure(text, 'a.csv')).toMatch(message);
  });
});

describe('a JSON curve', () => {
  const turn = k.axisAngle([1, 2, 3], 1);

  it.each([
    k.keys(
      [
        [0, 1],
        [1, 3, { bias: 0.5 }],
        [3, 0],
      ],
      { curve: 'catmull-rom', tension: 0.2 },
    ),
    k.keys(
      [
        [0, [0, 0, 0], { after: [1, 2, 3] }],
        [2, [1, 1, 1]],
      ],
      { curve: 'bezier' },
    ),
    k.keys([
      [0, 'tomato'],
      [2, k.rgb(0.123, 0, 1, 0.5)],
    ]),
    k.keys(
      [
        [0, k.quat(0, 0, 0, 1)],
        [2, turn],
      ],
      { curve: 'cubic' },
    ),
    k.keys([
      [0, k.scaling(2).at(0)],
      [2, k.pose({ position: [1, 2, 3], rotation: turn }).at(0)],
    ]),
  ])('reads back as it was written: %#', (curve) => {
    const again = read(writeCurve(curve), 'a.json');
    expectNear(again.at(0.7), curve.at(0.7), 1e-14);
    expect(again.path.options).toEqual(curve.options);
  });

  const path = k.keys([
    [0, [0, 0, 0]],
    [1, [1, 0, 0]],
    [2, [1, 3, 0]],
  ]);
  const timed = writeCurve(
    path,
    k.keys([
      [1, 0],
      [5, 1],
    ]),
  );

  it('follows its path by its timing', () => {
    const curve = read(timed, 'a.json');
    expectNear([curve.at(3), k.derivative(curve).at(3), curve.start, curve.end], [1, 1, 0, 0, 1, 0, 1, 5], 1e-9);
    expect(writeCurve(curve.path, curve.timing)).toBe(timed);
    expect(read(`\ufeff${timed.replaceAll('linear', 'Linear')}`, 'A.JSON').at(3)).toEqual(curve.at(3));
  });

  it.each([
    [timed.replace('"version": 1', '"version": 2'), /^a.json: .*version 2/],
    ['[[0, 1]]', /^a.json: This is not a curve file/],
    [timed.replace('"time":2', '"time":1'), /^a.json:8 The curve: key 3 has the same time/],
    [timed.replace('"time":5', '"time":0'), /^a.json:14 The timing: key 2 is out of order/],
    [timed.replace('"value":[1,0,0]', '"valeu":[1,0,0]'), /^a.json:7 .*unknown option "valeu"/],
    [timed.replace('linear', 'smooth'), /^a.json: .*curve cannot be "smooth"/],
  ])('is refused at its line: %#', (text, message) => {
    expect(failure(text, 'a.json')).toMatch(message);
  });
});
