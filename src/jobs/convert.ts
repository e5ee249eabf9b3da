import { extname } from 'node:path';
import { MODEL_EXTENSIONS } from '../formats/models/kinds.ts';
import type { RenderOptions } from './options.ts';
import { type RenderResult, render } from './render.ts';
import { UsageError } from './usage.ts';

const MODEL_OUTPUTS = ['.glb', '.obj', '.stl', '.ply', '.iges', '.igs', '.rib'];

export type ConvertOptions = Pick<RenderOptions, 'at' | 'fps' | 'params' | 'signal' | 'onWarning'>;

/** Writes a model or a film as a model file or RIB. It is `render`, but a model is not put on its turntable. */
export function convert(input: string, output: string, options: ConvertOptions = {}): Promise<RenderResult> {
  const format = extname(output).toLowerCase();
  if (!MODEL_OUTPUTS.includes(format)) {
    throw new UsageError(`convert writes ${MODEL_OUTPUTS.join(' ')}, and ${output} is none of them.`, {
      remedy: 'For a picture or a film, use kinora render.',
    });
  }
  if (!MODEL_EXTENSIONS.includes(extname(input).toLowerCase())) return render(input, output, options);
  // A model as RIB is one frame, and not the same frame for some seconds.
  const at = options.at ?? (format === '.rib' ? 0 : undefined);
  return render(input, output, { ...options, at, params: { turntable: 'false', ...options.params } });
}
