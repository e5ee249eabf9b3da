// RIB for CodeMirror. Its requests are the only bare words.
import { StreamLanguage } from '@codemirror/language';

const TOKENS: readonly (readonly [RegExp, string])[] = [
  [/^#.*/, 'comment'],
  [/^"(\\.|[^"\\])*"?/, 'string'],
  [/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/i, 'number'],
  [/^\w+(Begin|End)\b/, 'keyword'],
  [/^\w+/, 'typeName'],
  [/^[[\]]/, 'punctuation'],
];

export const ribLanguage = StreamLanguage.define({
  name: 'rib',
  languageData: { commentTokens: { line: '#' } },
  token(stream): string | null {
    const found = TOKENS.find(([pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found?.[1] ?? null;
  },
});
