// The JSON of a .gltf or .glb file, and the bytes that it refers to.
import type { GLTF } from '@gltf-transform/core';
import { describe, KinoraError } from '../../../math/error.ts';
import { parseJson } from '../../data/json.ts';
import { decodeText, startsWith } from '../../text-file.ts';
import type { ModelFile } from '../kinds.ts';
import type { Neighbours } from '../neighbours.ts';

export interface Container {
  readonly json: GLTF.IGLTF;
  /** A GLB's own buffer. */
  readonly binary?: Uint8Array;
  /** The byte of the file at which that starts. */
  readonly binaryStart?: number;
}

const [JSON_CHUNK, BINARY_CHUNK] = [0x4e4f534a, 0x004e4942];
const [HEADER_BYTES, CHUNK_HEADER_BYTES] = [12, 8];

export function damaged(message: string, file: string, cause?: unknown): KinoraError {
  return new KinoraError(message, { remedy: 'The file is damaged: copy or export it again.', at: { file }, cause });
}

function openGlb(bytes: Uint8Array, file: string): Container {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const need = (end: number, what: string): void => {
    if (end > bytes.length)
      throw damaged(`The file ends at byte ${bytes.length}, but ${what} runs to byte ${end}.`, file);
  };
  need(HEADER_BYTES + CHUNK_HEADER_BYTES, 'its header');
  checkVersion(String(view.getUint32(4, true)), file);
  const length = view.getUint32(8, true);
  need(length, 'the length at byte 8');
  const chunks = new Map<number, { start: number; data: Uint8Array }>();
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length && chunks.size < 2; ) {
    const [start, type] = [at + CHUNK_HEADER_BYTES, view.getUint32(at + 4, true)];
    const end = start + view.getUint32(at, true);
    need(end, `the chunk at byte ${at}`);
    chunks.set(type, { start, data: bytes.subarray(start, end) });
    at = end;
  }
  const [text, binary] = [chunks.get(JSON_CHUNK), chunks.get(BINARY_CHUNK)];
  if (!text) throw damaged(`The chunk at byte ${HEADER_BYTES} is not JSON.`, file);
  // Some exporters pad with zeros, and not with spaces.
  const json = parseJson(new TextDecoder().decode(text.data).replace(/\0{1,3}$/, ''), file) as GLTF.IGLTF;
  return { json, binary: binary?.data, binaryStart: binary?.start };
}

function checkVersion(version: unknown, file: string): void {
  const spelled = typeof version === 'string' ? version : describe(version);
  if (/^2(\.|$)/.test(spelled)) return;
  const message =
    version === undefined
      ? 'This is not glTF: it has no asset.version.'
      : `This is glTF ${spelled}, and Kinora reads version 2.`;
  throw new KinoraError(message, { remedy: 'Export it as glTF 2.0.', at: { file } });
}

export function openContainer({ bytes, file, path }: ModelFile): Container {
  const isBinary = startsWith(bytes, 'glTF');
  if (!isBinary && /\.glb$/i.test(path) && !startsWith(bytes, '{'))
    throw damaged('This is not a GLB file: byte 0 does not start "glTF".', file);
  const container = isBinary ? openGlb(bytes, file) : { json: parseJson(decodeText(bytes, file), file) as GLTF.IGLTF };
  checkVersion(container.json?.asset?.version, file);
  return container;
}

function unescaped(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** What a URI holds or names. */
export async function bytesOf(
  what: string,
  uri: string,
  { path, file }: ModelFile,
  neighbours: Neighbours,
): Promise<Uint8Array> {
  if (!/^data:/i.test(uri)) return (await neighbours.read(what, unescaped(uri), path)).bytes;
  try {
    const text = atob(uri.slice(uri.indexOf(',') + 1));
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  } catch (cause) {
    throw damaged(`The data URI of a ${what} is not in base64.`, file, cause);
  }
}
