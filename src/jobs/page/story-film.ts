import { decodeText } from '../../formats/text-file.ts';
import type { Film } from '../../scene/film.ts';
import type { Host } from '../../scene/host.ts';
import { compileStory } from '../../story/compile.ts';

/** The film of a script in the host's folder. */
export async function storyFilm(path: string, host: Host): Promise<Film> {
  return compileStory(decodeText(await host.read(path), host.locate(path)), { host, path });
}
