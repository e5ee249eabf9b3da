import { highlightTree } from '@lezer/highlight';
import type { ComponentChild, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { highlighter, storyLanguage } from './story-language.ts';

function coloured(words: string): ComponentChild[] {
  const pieces: ComponentChild[] = [];
  let at = 0;
  highlightTree(storyLanguage.parser.parse(words), highlighter, (from, to, classes) => {
    pieces.push(words.slice(at, from), <span class={classes}>{words.slice(from, to)}</span>);
    at = to;
  });
  return [...pieces, words.slice(at)];
}

/** A command, coloured as the editor would. */
export function Sentence({ words }: { words: string }): JSX.Element {
  return <code class="sentence">{useMemo(() => coloured(words), [words])}</code>;
}
