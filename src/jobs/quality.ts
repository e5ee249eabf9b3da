// Options that only the ray tracer has a use for, and so ask for it.
import { basename } from 'node:path';
import type { RenderOptions } from './options.ts';
import { UsageError } from './usage.ts';

const TRACED_FLAGS = {
  samples: '--samples',
  bounces: '--bounces',
  toneMap: '--tone-map',
  exposure: '--exposure',
} as const;

function reasonToTrace(options: RenderOptions, extension: string): string | undefined {
  if (extension === '.exr') return 'An EXR file';
  if (options.pass && options.pass !== 'color') return '--pass';
  if (options.bitDepth === 16) return '--bit-depth 16';
  if (options.denoise === false) return '--no-denoise';
  return Object.entries(TRACED_FLAGS).find(([name]) => options[name as keyof RenderOptions] !== undefined)?.[1];
}

function checkFile({ pass, bitDepth }: RenderOptions, target: string, extension: string): void {
  const depths = { '.png': [8, 16], '.exr': [16, 32] }[extension];
  const name = basename(target);
  if (!depths && (pass ?? bitDepth)) {
    throw new UsageError(`${name} has no use for ${pass ? '--pass' : '--bit-depth'}.`, {
      remedy: 'That is for .png and .exr files, alone or numbered.',
    });
  }
  if (bitDepth && !depths?.includes(bitDepth)) {
    throw new UsageError(`${name} cannot have ${bitDepth} bits.`, {
      remedy: `Give --bit-depth ${depths?.join(' or ')}.`,
    });
  }
  if (pass === 'all' && extension !== '.exr') {
    throw new UsageError(`${name} can hold only one pass.`, { remedy: 'Write an .exr file, or name a pass.' });
  }
}

/** The same options, with final quality if any of them, or the file, needs it. */
export function withQuality(options: RenderOptions, target: string, extension: string): RenderOptions {
  checkFile(options, target, extension);
  const reason = reasonToTrace(options, extension);
  if (!reason) return options;
  if (options.quality && options.quality !== 'final') {
    throw new UsageError(`${reason} needs the ray tracer, which --quality ${options.quality} does not use.`, {
      remedy: 'Give --quality final.',
    });
  }
  return { ...options, quality: 'final' };
}
