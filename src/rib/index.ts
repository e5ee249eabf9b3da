// `kinora/rib`: RenderMan's scene files.
import { loadAsset } from '../scene/assets.ts';
import type { Node } from '../scene/node.ts';
import { ribNode } from './film/film.ts';

export { parseRib } from './syntax/parse.ts';
export type { RibRequest, RibValue } from './syntax/request.ts';
export { type RibOptions, writeRib } from './write/writer.ts';

/** The objects of a RIB file, or of numbered ones, as a node whose named blocks are its parts. */
export function rib(path: string): Promise<Node> {
  return loadAsset('rib', path, (host) => ribNode(host, path));
}
