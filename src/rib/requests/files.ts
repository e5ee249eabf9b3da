// Finds the archives and textures that a file names.

import { findFile, folderOf } from '../../formats/find-file.ts';
import { describe, KinoraError } from '../../math/error.ts';
import type { Image } from '../../scene/frame.ts';
import { upsideDown } from '../images.ts';
import type { State } from '../state.ts';
import type { Arguments } from '../syntax/arguments.ts';
import { textureCurveOf } from '../tone.ts';

/** Windows programs write paths with single backslashes, some of which were then read as escapes. */
function unescaped(path: string): string {
  return path.replace(/\p{Cc}/gu, (control) => {
    const letter = 'bfnrt'['\b\f\n\r\t'.indexOf(control)];
    return `/${letter ?? control.charCodeAt(0).toString(8).padStart(3, '0')}`;
  });
}

type FileKind = 'archive' | 'texture' | 'shader';

/** Those of the files that are being read, and those on the search path for a kind of file. */
export function foldersFor(state: State, kind: FileKind): string[] {
  const homes = state.reading.flatMap(({ path }) => (path === undefined ? [] : [folderOf(path)]));
  const { [kind]: own = [], resource = [] } = state.options.searchPaths;
  const listed = [...own, ...resource].map((folder) => `${/^([\\/]|\w:)/.test(folder) ? '' : homes[0]}${folder}/`);
  return [...new Set([homes[0], ...listed, ...homes.reverse()])].map(unescaped);
}

export async function locate(state: State, name: string, kind: FileKind): Promise<string | undefined> {
  const folders = foldersFor(state, kind);
  const key = JSON.stringify([name, folders]);
  const { paths } = state.made;
  if (!paths.has(key)) paths.set(key, await findFile(state.host, unescaped(name), folders, state.made.listings));
  return paths.get(key);
}

async function decode(state: State, path: string): Promise<Image | undefined> {
  try {
    return await state.host.decodeImage(await state.host.read(path), path);
  } catch (thrown) {
    if (thrown instanceof KinoraError) return undefined;
    throw thrown;
  }
}

/** A renderer's own texture file is often absent or unreadable, while the picture that it was made from is there. */
export async function findPicture(state: State, name: string): Promise<Image | undefined> {
  const stem = name.replace(/\.\w+$/, '');
  const sources = ['.tif', '.tiff', '.png', '.jpg'].map((extension) => stem + extension);
  for (const candidate of [name, state.textureSources.get(name) ?? stem, ...sources]) {
    const path = await locate(state, candidate, 'texture');
    const image = path === undefined ? undefined : await decode(state, path);
    if (image) return image;
  }
  return undefined;
}

export async function loadTexture(state: State, name: string, args: Arguments): Promise<Image | undefined> {
  const { textures } = state.made;
  if (textures.has(name)) return textures.get(name);
  const found = await findPicture(state, name);
  const image = found && upsideDown(found);
  if (image) {
    const { pixels } = image;
    const curve = textureCurveOf(state.options, state.isModel);
    for (let at = 0; at < pixels.length; at++) if (at % 4 < 3) pixels[at] = curve[pixels[at]];
  } else {
    const remedy = 'Put it beside the RIB file, as TIFF, PNG or JPEG.';
    state.warn(args.request, `The texture ${describe(name)} is missing or cannot be read, and is left out.`, remedy);
  }
  textures.set(name, image);
  return image;
}
