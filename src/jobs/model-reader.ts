// A model's file is a film that shows it on a turntable.
import type { ModelData } from '../formats/models/data.ts';
import { readModel } from '../formats/models/kinds.ts';
import { turntable } from '../formats/models/turntable.ts';
import type { FilmReader } from './film-kinds.ts';

export const reader: FilmReader<{ readonly file: string; readonly data: ModelData }> = {
  prepare: async (file, host) => ({ file, data: await readModel(file, host) }),
  load: async ({ file, data }) => turntable(data, file),
};
