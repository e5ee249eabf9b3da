// Which font sets which character.
import { byIdentity } from '../../geometry/memo.ts';
import type { Host } from '../host.ts';
import { Face } from './face.ts';
import { inRow, type Run } from './typeset.ts';

export interface FontChoice {
  /** A .ttf or .otf file, relative to the film, or several to try in turn. What they lack comes from the usual fonts. */
  readonly font?: string | readonly string[];
  /** For the usual font. With your own, name its bold file. */
  readonly bold?: boolean;
  readonly italic?: boolean;
}

const facesOf = byIdentity((_: Host) => new Map<string, Promise<Face>>());

function openOnce(host: Host, name: string, read: () => Promise<Uint8Array>): Promise<Face> {
  const known = facesOf(host);
  const face = known.get(name) ?? read().then((bytes) => Face.open(bytes, name));
  known.set(name, face);
  return face;
}

/** The chosen fonts, then Inter, then DejaVu Sans for the symbols that Inter lacks. */
export function loadFaces(host: Host, { font = [], bold, italic }: FontChoice): Promise<Face[]> {
  const style = `${bold ? 'Bold' : ''}${italic ? 'Italic' : ''}` || 'Regular';
  const bundled = [`fonts/Inter-${style}.ttf`, 'fonts/DejaVuSans.ttf'];
  return Promise.all([
    ...[font].flat().map((path) => openOnce(host, host.locate(path), () => host.read(path))),
    ...bundled.map((name) => openOnce(host, `Kinora's ${name}`, () => host.readBundled(name))),
  ]);
}

const RIGHT_TO_LEFT = String.raw`\p{Script=Hebrew}\p{Script=Arabic}`;
/** A phrase that runs right to left, with the spaces and marks inside it; or else one character with its accents. */
const UNBREAKABLE = String.raw`([${RIGHT_TO_LEFT}](?:[\s\p{P}]*[${RIGHT_TO_LEFT}\p{M}])*)|[^][\p{M}\u200c\u200d]*`;

/** Sets one line of plain text, each stretch in the first face that has its characters. */
export function shapeLine(faces: readonly Face[], line: string): Run {
  const text = line.normalize().replaceAll('\t', '    ');
  if (/^[ -~]*$/.test(text) && faces[0].has(text)) return faces[0].shape(text);
  const stretches: { face: Face; text: string; isReversed: boolean }[] = [];
  for (const [piece, reversed] of text.matchAll(new RegExp(UNBREAKABLE, 'gu'))) {
    const [first] = piece;
    const face = faces.find((it) => it.has(piece)) ?? faces.find((it) => it.has(first)) ?? faces[faces.length - 1];
    const last = stretches.at(-1);
    if (last?.face === face && !last.isReversed && !reversed) last.text += piece;
    else stretches.push({ face, text: piece, isReversed: reversed !== undefined });
  }
  return inRow(stretches.map(({ face, text }) => face.shape(text)));
}
