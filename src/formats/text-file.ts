// The one place where the bytes of a text file become a string.
import { KinoraError } from '../math/error.ts';
import type { SourceLocation } from '../math/site.ts';

/** Just under the longest string that JavaScript engines hold. */
const LARGEST_TEXT_FILE = 500_000_000;
const SNIFFED_BYTES = 4096;
/** What Windows puts at 0x80 to 0x9f, where Latin-1 has only control codes. Some Node versions decode these wrongly. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

const BINARY_KINDS = [
  ['PK\x03\x04', 'a zip archive or a spreadsheet workbook', 'Unpack it, or save the sheet as CSV.'],
  ['\xd0\xcf\x11\xe0', 'a spreadsheet workbook or another Office file', 'Save the sheet as CSV.'],
  ['\x1f\x8b', 'compressed with gzip', 'Unpack it first.'],
] as const;

export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return [...signature].every((character, i) => bytes[i] === character.charCodeAt(0));
}

/** Without a byte-order mark, UTF-16 shows in its zeros: every other byte of Latin text is one. */
function wideEncoding(bytes: Uint8Array): string | undefined {
  if (startsWith(bytes, '\xff\xfe')) return 'utf-16le';
  if (startsWith(bytes, '\xfe\xff')) return 'utf-16be';
  const head = bytes.subarray(0, SNIFFED_BYTES);
  const [even, odd] = [0, 1].map((parity) => head.filter((byte, i) => byte === 0 && i % 2 === parity).length);
  if (Math.max(even, odd) <= head.length / 4) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function decode(bytes: Uint8Array): string {
  const wide = wideEncoding(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252')
      .decode(startsWith(bytes, '\xef\xbb\xbf') ? bytes.subarray(3) : bytes)
      .replace(/[\x80-\x9f]/g, (code) => WINDOWS_1252[code.charCodeAt(0) - 0x80]);
  }
}

/**
 * The text of a file in UTF-8, UTF-16 or Latin-1, with no byte-order mark and with `\n` for every kind of line end.
 * `file` is what messages call it: `host.locate(path)`.
 */
export function decodeText(bytes: Uint8Array, file: string): string {
  const at = { file };
  if (bytes.length > LARGEST_TEXT_FILE) {
    throw new KinoraError(`A text file may hold ${LARGEST_TEXT_FILE / 1e6} MB at most.`, { remedy: 'Split it.', at });
  }
  const [, kind, remedy] = BINARY_KINDS.find(([signature]) => startsWith(bytes, signature)) ?? [];
  if (kind) throw new KinoraError(`This is ${kind}, not text.`, { remedy, at });
  const text = decode(bytes);
  if (text.slice(0, SNIFFED_BYTES).includes('\0')) {
    throw new KinoraError('This is not a text file: it holds zero bytes.', { remedy: 'Save it as UTF-8 text.', at });
  }
  return text.includes('\r') ? text.replace(/\r{1,2}\n|\r/g, '\n') : text;
}

/** The line and column of an offset into decoded text. */
export function locationAt(text: string, offset: number, file: string): Required<SourceLocation> {
  let [line, lineStart] = [1, 0];
  for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', end + 1)) {
    [line, lineStart] = [line + 1, end + 1];
  }
  return { file, line, column: offset - lineStart + 1 };
}
