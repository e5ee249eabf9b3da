// What `render` can write. A new format is a row here and a module that exports `write`.
import { basename, extname } from 'node:path';
import { nearest } from '../math/suggest.ts';
import { isNumbered } from '../output/numbered.ts';
import type { Writer } from './job.ts';
import type { RenderOptions } from './options.ts';
import { UsageError } from './usage.ts';

/** Options that only some formats have a use for. */
const PARTICULAR = ['at', 'from', 'to', 'transparent', 'crf', 'paper'] as const;
type Particular = (typeof PARTICULAR)[number];

type Module = () => Promise<Writer>;

export interface OutputFormat {
  readonly extension: string;
  /** Whether its name holds the frame's number, as `frame%04d.png` does. */
  readonly numbered?: boolean;
  readonly takes: readonly Particular[];
  readonly module: Module;
}

const SPAN = ['from', 'to'] as const;
const FIGURE = ['transparent', 'paper'] as const;

const video: Module = () => import('./writers/video.ts');
const picture: Module = () => import('./writers/png.ts');
const figure: Module = () => import('./writers/figure.ts');
const meshFile: Module = () => import('./writers/mesh-file.ts');
const rib: Module = () => import('./writers/rib.ts');
const numbered: Module = () => import('./writers/numbered.ts');

export const OUTPUT_FORMATS: readonly OutputFormat[] = [
  { extension: '.mp4', takes: [...SPAN, 'crf'], module: video },
  { extension: '.webm', takes: [...SPAN, 'crf', 'transparent'], module: video },
  { extension: '.mov', takes: [...SPAN, 'crf', 'transparent'], module: video },
  { extension: '.gif', takes: SPAN, module: () => import('./writers/gif.ts') },
  { extension: '.png', takes: ['at', 'transparent'], module: picture },
  { extension: '.exr', takes: ['at', 'transparent'], module: picture },
  { extension: '.svg', takes: ['at', ...FIGURE], module: figure },
  { extension: '.pdf', takes: ['at', ...FIGURE], module: figure },
  { extension: '.html', takes: ['transparent'], module: () => import('./writers/html.ts') },
  { extension: '.wav', takes: SPAN, module: () => import('./writers/wav.ts') },
  { extension: '.glb', takes: ['at', ...SPAN], module: () => import('./writers/glb.ts') },
  ...['.obj', '.stl', '.ply', '.iges', '.igs'].map((extension) => ({
    extension,
    takes: ['at'] as const,
    module: meshFile,
  })),
  { extension: '.rib', takes: ['at', ...SPAN], module: rib },
  { extension: '.png', numbered: true, takes: [...SPAN, 'transparent'], module: numbered },
  { extension: '.exr', numbered: true, takes: [...SPAN, 'transparent'], module: numbered },
  { extension: '.svg', numbered: true, takes: [...SPAN, ...FIGURE], module: numbered },
  { extension: '.pdf', numbered: true, takes: [...SPAN, ...FIGURE], module: numbered },
  { extension: '.rib', numbered: true, takes: SPAN, module: rib },
];

/** What a user who gives an option to the wrong format may have wanted. */
const INSTEAD: Partial<Record<Particular, string>> = {
  at: 'For a part of a film, use --from and --to.',
  from: 'For one picture, use --at.',
  to: 'For one picture, use --at.',
  paper: 'Any other takes it with --style lines.',
};

/** A format as help and messages name it. */
export function formatName({ extension, numbered }: OutputFormat): string {
  return numbered ? `frame%04d${extension}` : extension;
}

const listOf = (formats: readonly OutputFormat[]): string => formats.map(formatName).join(' ');

function unknownFormat(target: string): UsageError {
  const extension = extname(target);
  const meant = nearest(extension, new Set(OUTPUT_FORMATS.map((format) => format.extension)));
  const isKnown = meant === extension.toLowerCase();
  const complaint = isKnown ? `A ${meant} file cannot be numbered` : 'Kinora does not write such a file';
  return new UsageError(`Cannot write ${basename(target)}. ${complaint}.`, {
    remedy: `${meant && !isKnown ? `Did you mean ${meant}? ` : ''}It writes ${listOf(OUTPUT_FORMATS)}`,
  });
}

/** The format that a name asks for, if it has a use for all the options given. */
export function formatOf(target: string, options: RenderOptions): OutputFormat {
  const extension = extname(target).toLowerCase();
  const format = OUTPUT_FORMATS.find((row) => row.extension === extension && !row.numbered === !isNumbered(target));
  if (!format) throw unknownFormat(target);
  for (const name of PARTICULAR) {
    if (name === 'paper' && options.style === 'lines') continue;
    if (options[name] === undefined || options[name] === false || format.takes.includes(name)) continue;
    const others = listOf(OUTPUT_FORMATS.filter(({ takes }) => takes.includes(name)));
    const why = name === 'transparent' ? 'cannot be transparent' : `has no use for --${name}`;
    const remedy = `--${name} is for ${others} files. ${INSTEAD[name] ?? ''}`.trimEnd();
    throw new UsageError(`${basename(target)} ${why}.`, { remedy });
  }
  return format;
}
