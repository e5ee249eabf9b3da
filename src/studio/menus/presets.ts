// What each type of object starts as when it is added from the menu, so that there is at once something to see.

/** Labels, and their values in a script's words. */
export type Values = Readonly<Record<string, string>>;

export interface Preset {
  /** What it is called, in place of its type. */
  readonly name?: string;
  readonly values?: Values;
  /** It takes the next free place and colour, with its middle this far above the ground. */
  readonly stands?: number;
  /** Labels that are asked for, beside those that the type needs. */
  readonly asks?: readonly string[];
  /** Labels for which no example would do, so the user must give them. */
  readonly leaves?: readonly string[];
  /** What is said to it next. */
  readonly next?: string;
}

const PYRAMID: Preset = {
  stands: 0,
  values: {
    points: '[[-0.5, 0, -0.5], [0.5, 0, -0.5], [0.5, 0, 0.5], [-0.5, 0, 0.5], [0, 1, 0]]',
    faces: '[[0, 1, 2, 3], [1, 0, 4], [2, 1, 4], [3, 2, 4], [0, 3, 4]]',
  },
};
const ZIGZAG: Preset = { values: { points: '[[-1, 0, 0], [-0.5, 1, 0], [0.5, 0.3, 0], [1, 1.3, 0]]' } };
const WAVE: Preset = { values: { formula: 'SIN(x)' } };
const RIPPLES: Preset = { values: { formula: 'SIN(x) * COS(y)' } };
const WHIRL: Preset = { values: { formula: '[-y, x]' } };
const SHEET: Values = { formula: '[u, 0.3 * SIN(2 * u - TIME) * COS(2 * v), v]', u: '[-3, 3]', v: '[-3, 3]' };

/** A type that is not here is added as it is, or asks for what it needs. */
export const PRESETS: Readonly<Record<string, Preset>> = {
  SPHERE: { name: 'ball', stands: 0.5, values: { radius: '0.5' } },
  BOX: { name: 'crate', stands: 0.5 },
  CYLINDER: { stands: 0.5 },
  CONE: { stands: 0.5 },
  TORUS: { name: 'ring', stands: 0.15, values: { radius: '0.5', tube: '0.15' } },
  PLANE: { values: { size: '6' } },
  POLYHEDRON: PYRAMID,
  MESH: PYRAMID,
  SUBDIVISION: PYRAMID,
  EXTRUDE: { stands: 0, values: { outline: '[[-0.5, 0], [0.5, 0], [0.5, 0.6], [0, 1], [-0.5, 0.6]]' } },
  LATHE: { name: 'vase', stands: 0, values: { profile: '[[0, 0], [0.3, 0], [0.45, 0.4], [0.15, 0.9], [0.25, 1.2]]' } },
  SURFACE: { values: SHEET },
  NURBS: {
    values: { points: '[[[-1, 0, -1], [0, 1.5, -1], [1, 0, -1]], [[-1, 1, 1], [0, 0, 1], [1, 1, 1]]]' },
  },
  BLOBS: { values: { points: '[[-0.5, 1, 0], [0.5 + 0.5 * SIN(TIME), 1, 0]]' } },
  PART: { leaves: ['name'] },
  GUEST: { leaves: ['name'] },
  MORPH: { asks: ['to'], next: 'set amount 1 LASTS 2' },
  BLENDED: { leaves: ['solid'] },
  PERSON: { stands: 0 },
  LINE: ZIGZAG,
  POINTS: ZIGZAG,
  ARROW: { values: { from: '[0, 0, 0]', to: '[1, 1, 0]' } },
  CURVE: { values: { formula: '[COS(20 * s), 2 * s, SIN(20 * s)]' } },
  TUBE: { values: { formula: '[COS(20 * s), 2 * s, SIN(20 * s)]' } },
  TEXT: { name: 'title', values: { text: '"My film"', pin: '"top"' } },
  FORMULA: { values: { text: '"E = mc^2"', pin: '"bottom"' } },
  LAMP: { values: { position: '[2, 3, 2]', intensity: '40' } },
  SPOT: { values: { position: '[2, 4, 2]', intensity: '80' } },
  SHADER: { values: { library: '"wood"' } },
  GRAPH: WAVE,
  AREA: WAVE,
  PARAMETRIC: { values: { formula: '[COS(3 * s), SIN(2 * s)]', range: '[0, 2 * PI]' } },
  RULE: { values: { y: '1' } },
  SCATTER: { values: { xs: '[1, 2, 3, 4, 5]', ys: '[3, 1, 4, 1, 5]' } },
  BARS: { values: { names: '["a", "b", "c"]', values: '[3, 1, 4]' } },
  HISTOGRAM: { values: { values: '[3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5]' } },
  HEATMAP: RIPPLES,
  HEIGHTFIELD: RIPPLES,
  CONTOURS: RIPPLES,
  IMPLICIT: { values: { formula: 'x ^ 2 + y ^ 2 - 0.5' } },
  ISOSURFACE: { values: { formula: 'x ^ 2 + y ^ 2 + z ^ 2 - 0.5' } },
  PARAMETRIC_SURFACE: { values: { formula: '[u, v, u * v]' } },
  VECTORFIELD: WHIRL,
  STREAMLINES: WHIRL,
  TRACE: { values: { value: 'SIN(TIME)' } },
  LIVEGRAPH: { values: { value: 'SIN(TIME)' } },
  FLOOR: { name: 'ground', values: { size: '12' } },
  ATTRACTION: { values: { strength: '1', softening: '0.5' } },
  CONSTRAINT: { leaves: ['left', 'right'] },
  SLIDER: { values: { value: '0.5', min: '0', max: '1' } },
  BUTTON: { values: { name: '"Go"' } },
  TEXTFIELD: { values: { text: '"Hello"' } },
  SHARED: { values: { value: '0' } },
  KEYS: { values: { keys: '["ArrowLeft", "ArrowRight"]' } },
  POINTER: { values: { plane: '[0, 0, 1]' } },
  PICK: { asks: ['object'] },
  SKETCH: { values: { color: '"gold"' } },
  PRESENTER: { next: 'pauses' },
  VIEWER: { leaves: ['film'] },
};

interface VerbPreset extends Pick<Preset, 'values' | 'leaves'> {
  /** With no LASTS it takes as long as it needs. */
  readonly hasOwnPace?: boolean;
}

/** What the form of a verb suggests, where an example of its label's type would do little or nothing. */
export const VERB_PRESETS: Readonly<Record<string, VerbPreset>> = {
  moves: { values: { by: '[1, 0, 0]' } },
  turns: { values: { angle: '90' } },
  faces: { values: { target: '[2, 0, 2]' } },
  jumps: { values: { impulse: '[0, 5, 0]' } },
  walks: { values: { target: '[2, 0, 2]' }, hasOwnPace: true },
  bends: { values: { flexion: '30' } },
  learns: { values: { stance: '"bow"', flexion: '30' } },
  poses: { leaves: ['stance'] },
};
