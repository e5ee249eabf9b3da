// A shader's file is a film that shows it at work.
import { basename } from 'node:path';
import { previewOf } from '../shading/preview.ts';
import type { FilmReader } from './film-kinds.ts';

export const reader: FilmReader<string> = {
  prepare: async (file) => basename(file),
  load: (name, host) => previewOf(host, name),
};
