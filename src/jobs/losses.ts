// What each output cannot carry of a film, as warnings.
import type { BakedPart } from '../formats/export/baked.ts';
import { type Problem, problem } from '../math/error.ts';
import type { Frame, Item, View } from '../scene/frame.ts';
import type { Job } from './job.ts';

const MODELS = ['glb', 'obj', 'stl', 'ply', 'iges', 'igs'];
/** Nobody looks for more than shape in the other model files. */
const DRESSED_MODELS = ['glb', 'obj'];
/** In pixels of a picture 1080 high. A line that is no wider looks much the same as a viewer's own. */
const HAIRLINE = 4;

interface Loss {
  readonly formats: readonly string[];
  /** The start of a sentence. */
  readonly what: string;
  readonly remedy?: string;
  isIn(frame: Frame): boolean;
}

const inAnyView =
  (test: (view: View) => unknown) =>
  (frame: Frame): boolean =>
    frame.views.some(test);

const inAnyItem =
  (test: (item: Item, frame: Frame) => unknown) =>
  (frame: Frame): boolean =>
    frame.views.some(({ items }) => items.some((item) => test(item, frame)));

function isStroked({ geometry: { kind }, material: { dash, width } }: Item, { size }: Frame): boolean {
  return (
    (kind === 'lines' || kind === 'points') && (dash !== undefined || width > HAIRLINE * Math.max(1, size[1] / 1080))
  );
}

const LOSSES: readonly Loss[] = [
  {
    formats: MODELS,
    what: 'What is pinned to the screen is',
    isIn: (frame) => frame.overlay.length > 0 || frame.views.some(({ overlay }) => overlay.length > 0),
  },
  {
    formats: MODELS,
    what: "All but the first of the film's views are",
    isIn: ({ views }) => views.filter(({ items }) => items.length > 0).length > 1,
  },
  {
    formats: DRESSED_MODELS,
    what: 'The widths and dashes of lines and points are',
    remedy: 'A tube keeps its thickness.',
    isIn: inAnyItem(isStroked),
  },
  {
    formats: DRESSED_MODELS,
    what: 'Surface shaders are',
    remedy: 'A .rib file names them.',
    isIn: inAnyItem(({ material }) => material.programs?.surface),
  },
  {
    formats: ['glb'],
    what: 'Fog is',
    isIn: inAnyItem(({ material }) => material.haze ?? material.programs?.atmosphere),
  },
  {
    formats: ['obj', 'rib'],
    what: 'The refraction of glass is',
    remedy: 'A .glb file keeps it.',
    isIn: inAnyItem(({ material }) => material.glass && !material.shaders?.length),
  },
  {
    formats: ['glb', 'rib'],
    what: "An environment's picture is",
    isIn: inAnyView(({ lights }) => lights.some((light) => light.kind === 'ambient' && light.environment)),
  },
];

const leftOut = (what: string, format: string, remedy?: string): Problem =>
  problem(`${what} left out of a .${format} file.`, { remedy });

/** What a format, named by its extension, leaves out of a Frame. */
export function lossesOfFrame(frame: Frame, format: string): Problem[] {
  return LOSSES.filter((loss) => loss.formats.includes(format) && loss.isIn(frame)).map(({ what, remedy }) =>
    leftOut(what, format, remedy),
  );
}

/** What STL, PLY and IGES have no room for. */
export function lossesOfParts(parts: readonly BakedPart[], format: string): Problem[] {
  const isMixed = new Set(parts.map(({ shape }) => shape.kind === 'mesh')).size > 1;
  // Nobody looks for colours in an STL file.
  const isTextured = format !== 'stl' && parts.some(({ material }) => material.texture);
  const losses = [...(isMixed ? ['Lines and points are'] : []), ...(isTextured ? ['Textures are'] : [])];
  return losses.map((what) => leftOut(what, format, '.glb and .obj keep them.'));
}

/** For an output that moves and has no sound track. */
export function lossOfSound({ take, format }: Job): Problem[] {
  if (take.sounds.length === 0) return [];
  return [leftOut("The film's sound is", format, 'An .mp4 or a .webm keeps it, and a .wav holds it alone.')];
}

const DRAWING_FLAGS = {
  quality: '--quality',
  shutter: '--shutter',
  ambientOcclusion: '--ambient-occlusion',
  style: '--style',
  stereo: '--stereo',
  separation: '--separation',
} as const;
type DrawingOption = keyof typeof DRAWING_FLAGS;

const EVERY_DRAWING_OPTION = Object.keys(DRAWING_FLAGS) as DrawingOption[];

function unusedBy(format: string): readonly DrawingOption[] {
  if (['svg', 'pdf'].includes(format)) return ['shutter'];
  if (format === 'html') return ['quality', 'shutter', 'ambientOcclusion'];
  return [...MODELS, 'rib', 'wav'].includes(format) ? EVERY_DRAWING_OPTION : [];
}

/** The ways of drawing that were asked of an output that has no use for them. */
export function lossesOfLook({ options, format }: Job): Problem[] {
  if (options.style === 'lines' && options.shutter) return [problem('--shutter has no effect on a line drawing.')];
  return unusedBy(format)
    .filter((name) => options[name])
    .map((name) => problem(`${DRAWING_FLAGS[name]} has no effect on a .${format} file.`));
}
