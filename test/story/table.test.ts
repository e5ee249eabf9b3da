// Every row of the table is played, and every label that can change is changed.
import type { Label, ObjectType } from 'kinora/story';
import { expect, test } from 'vitest';
import { encodePng } from '../../src/output/png.ts';
import { isFixed } from '../../src/story/types/row.ts';
import { OBJECT_TYPES } from '../../src/story/types/table.ts';
import { BVH } from '../models/support.ts';
import { open } from './play.ts';

function silence(): Uint8Array {
  const wav = Buffer.alloc(44 + 1600);
  wav.write(
    'RIFF\x64\x06\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x40\x06\0\0',
    'latin1',
  );
  return wav;
}

const FILES = {
  'a.bvh': BVH,
  'a.xyz': '2\n\nH 0 0 0\nH 0.7 0 0\n',
  'a.csv': 'x,y\n1,2\n2,3\n3,5\n',
  'a.wav': silence(),
  'a.png': encodePng(Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255), { size: [2, 1], alpha: false }),
  'host.story': 'SCRIPT Host LASTS 0.2; VAR SPHERE ball; AT 0: ball appears;',
};
const CAGE = { points: '[[0,0,0],[1,0,0],[0,1,0],[0,0,1]]', faces: '[[0,2,1],[0,1,3],[0,3,2],[1,2,3]]' };

/** By type of label. */
const SAMPLES: Record<string, string> = {
  real: '0.5',
  boolean: 'TRUE',
  string: '"red"',
  text: '"x = " + FORMAT(TIME, 1)',
  vector: '[0.1, 0.2, 0.3]',
  place: '[1, 2, 3]',
  quaternion: 'TURN([0,1,0], 30)',
  pair: '[0, 2]',
  size: '2',
  quantity: '2',
  reals: '[1, 2]',
  strings: '["red", "blue"]',
  vectors: CAGE.points,
  lists: '[[1,0],[2,0],[1,1]]',
  grid: '[[[0,0,0],[1,0,0]],[[0,1,0],[1,1,1]]]',
  object: 'one',
  objects: '[one, two]',
};

/** Where those do not do. An empty one is left out. */
const SPECIAL: Record<string, Record<string, string>> = {
  POLYHEDRON: CAGE,
  MESH: CAGE,
  SUBDIVISION: CAGE,
  CYLINDER: { from: '[0,0,0]', height: '' },
  CONE: { from: '[0,0,0]', height: '' },
  ARROW: { from: '[0,0,0]' },
  EXTRUDE: { holes: '[[[1.1,0.1],[1.3,0.1],[1.1,0.3]]]' },
  NURBS: { weights: '[[1,2],[1,1]]', degree: '1', holes: '[[[0.1,0.1],[0.3,0.1],[0.1,0.3]]]' },
  MOLECULE: { file: '"a.xyz"' },
  MODEL: { file: '"a.bvh"', clip: '"motion"', moment: '' },
  PART: { model: 'pair', name: '"inner"' },
  GUEST: { name: '"ball"' },
  MORPH: { to: 'two', targets: '', weights: '', pairs: '', timing: '', method: '"star"', rigid: '', landmarks: '' },
  BLENDED: { solid: 'joined' },
  BEND: { toward: '[1,0,0]' },
  PICTURE_MORPH: { from: '"a.png"', to: '"a.png"', landmarks: '[[[0.2,0.2],[0.3,0.3]]]' },
  ENVIRONMENT: { file: '"a.png"' },
  SHADER: { library: '"plastic"' },
  PERSON: {
    measure: '"span"',
    stature: '',
    known: '["forearm", "sittingheight"]',
    sizes: '[0.24, 0.85]',
    percentiles: '',
    percentile: '50',
    survey: '',
    where: '',
    individual: '',
  },
  ENVELOPE: { person: 'pat' },
  SIGHTLINE: { person: 'pat' },
  EYES: { person: 'pat', fov: '60' },
  COPIES: { count: '3' },
  EXPOSURES: { keep: '2' },
  FORMULA: { text: '"x^2"' },
  CAMERA: { orbit: '', elevation: '', distance: '', height: '', position: '[4,4,4]', fov: '40' },
  SPOT: { position: '[4,4,4]' },
  SOUND: { file: '"a.wav"', skip: '0' },
  NARRATION: { file: '"a.wav"', skip: '0' },
  AXES: { size: '[4,3,3]', x_log: 'FALSE', y_log: 'FALSE' },
  GRAPH: { xs: '', ys: '', columns: '' },
  RULE: { y: '' },

  SCATTER: { file: '"a.csv"', columns: '["x", "y"]' },
  HISTOGRAM: { bins: '3' },
  CONTOURS: { levels: '3' },
  VECTORFIELD: { count: '4' },
  STREAMLINES: { count: '4' },
  CLOTH: { stiffness: '50' },
  SOFT: { shape: 'one', stiffness: '1000' },
  PARTICLES: { burst: '5', seed: '1' },
  FLOCK: { count: '5', seed: '1' },
  SPRING: { first_tie: 'one' },
  DAMPER: { first_tie: 'one' },
  ROD: { first_tie: 'one' },
  CLOCK: { step: '0.01' },
  HINGE: { to: 'two' },
  SLIDE: { to: 'two' },
  BALLJOINT: { to: 'two' },
  WELD: { to: 'two' },
  CHAIN: { links: '[[1,0,0],[1,0,0]]', axes: '[[0,0,1],[0,1,0]]', limits: '[[-90,90],[-90,90]]' },
  SLIDER: { min: '0', max: '1' },
  KEYS: { keys: '["a", "F2"]' },
  MANIPULATOR: { line: '', axis: '', moves: 'one.position' },
  VIEWER: { film: '', settings: '' },
  CONSTRAINT: { left: 'one.radius' },
};

/** What must be said before it. */
const SETTING: Record<string, string> = {
  PART: 'pair set members [inner];',
  BLENDED: 'joined set solids [inner, other];',
  GUEST: 'RUN "host.story";',
};

function sampleOf(type: ObjectType, name: string, label: Label): string {
  if (label.readOnly || name === 'shaders') return '';
  if (name === 'ghost' || name === 'fixed') return 'FALSE';
  const plain = name === 'colormap' ? '"magma"' : SAMPLES[label.type];
  return SPECIAL[type.name]?.[name] ?? (label.choices ? `"${label.choices[0]}"` : (plain ?? ''));
}

test.each(OBJECT_TYPES.filter(({ make }) => make).map((type) => [type.name, type] as const))('%s', async (_, type) => {
  const given = Object.entries(type.labels)
    .map(([name, label]) => ({ name, label, value: sampleOf(type, name, label) }))
    .filter(({ value }) => value);
  const sentence = (some: typeof given) => some.map(({ name, value }) => `${name} ${value}`).join(' ');
  const { take } = await open(
    `SCRIPT Row LASTS 0.2; VAR ${type.name} it; SPHERE one, inner; BOX two, other; UNION joined; GROUP pair; PERSON pat;
     AT 0: ${SETTING[type.name] ?? ''}
       two set position [0.8, 0, 0]; one appears; it set ${sentence(given.filter(({ label }) => label.axis === undefined))};
     AT 0.1: it set ${sentence(given.filter(({ label }) => !isFixed(label)))} LASTS 0.1;`,
    FILES,
  );
  expect(take.at(0.15).views.length).toBeGreaterThan(0);
  const { objects, values } = take.sample(0.2);
  if (type.roles.includes('node')) expect(objects.it.visible).toBe(true);
  if (type.name === 'WATCH') expect(values.it).toBe(2);
});
