import { basename } from 'node:path';
import { decodeText } from '../formats/text-file.ts';
import type { Film } from '../scene/film.ts';
import { compileStory } from '../story/compile.ts';
import type { FilmReader } from './film-kinds.ts';

interface StoryText {
  readonly path: string;
  readonly text: string;
}

export const reader: FilmReader<StoryText> = {
  async prepare(file, host): Promise<StoryText> {
    const path = basename(file);
    return { path, text: decodeText(await host.read(path), host.locate(path)) };
  },

  load({ path, text }, host): Promise<Film> {
    return compileStory(text, { host, path });
  },
};
