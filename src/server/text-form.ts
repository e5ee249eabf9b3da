import { isUtf8 } from 'node:buffer';
import { startsWith } from '../formats/text-file.ts';

/** A text as bytes, in the encoding and with the line ends of the file that it replaces. */
export function encodedLike(text: string, old: Buffer | undefined): Buffer {
  if (!old) return Buffer.from(text);
  const narrow = old.toString('latin1').replaceAll('\0', '');
  const lines = text.replaceAll('\n', /\r\n?|\n/.exec(narrow)?.[0] ?? '\n');
  if (startsWith(old, '\xff\xfe')) return Buffer.from(`\ufeff${lines}`, 'utf16le');
  if (startsWith(old, '\xfe\xff')) return Buffer.from(`\ufeff${lines}`, 'utf16le').swap16();
  if (startsWith(old, '\xef\xbb\xbf')) return Buffer.from(`\ufeff${lines}`);
  const staysLatin = !isUtf8(old) && !/[\x80-\x9f\u0100-\uffff]/.test(lines);
  return Buffer.from(lines, staysLatin ? 'latin1' : 'utf8');
}
