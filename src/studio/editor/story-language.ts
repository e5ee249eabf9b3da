// STORYBOARD for CodeMirror, from the language's own parser and table of types.
import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { LRLanguage, syntaxHighlighting } from '@codemirror/language';
import { styleTags, tagHighlighter, tags } from '@lezer/highlight';
import { type Completion, completeStory } from '../../story/editing/complete.ts';
import { parser } from '../../story/syntax/parser.ts';
import { KEYWORDS } from '../../story/syntax/tokens.ts';
import { ownTypes } from '../state/script.ts';

export const storyLanguage = LRLanguage.define({
  name: 'storyboard',
  parser: parser.configure({
    props: [
      styleTags({
        [KEYWORDS.filter((word) => !['TRUE', 'FALSE'].includes(word)).join(' ')]: tags.keyword,
        'TRUE FALSE Number': tags.number,
        String: tags.string,
        Fill: tags.comment,
        'TypeName ScriptName': tags.typeName,
        'Verb FunctionName': tags.function(tags.variableName),
        Label: tags.propertyName,
        '( ) [ ] ";" ":" ","': tags.punctuation,
      }),
    ],
  }),
  languageData: { closeBrackets: { brackets: ['(', '[', '"'] }, commentTokens: { block: { open: "'", close: "'" } } },
});

/** The classes that the style sheet colours. */
export const highlighter = tagHighlighter([
  { tag: tags.keyword, class: 'tok-keyword' },
  { tag: [tags.number, tags.bool, tags.null], class: 'tok-number' },
  { tag: tags.string, class: 'tok-string' },
  { tag: tags.comment, class: 'tok-comment' },
  { tag: [tags.typeName, tags.className], class: 'tok-type' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: 'tok-verb' },
  { tag: tags.propertyName, class: 'tok-label' },
  { tag: tags.punctuation, class: 'tok-mark' },
]);

export const highlighting = syntaxHighlighting(highlighter);

/** Completions as CodeMirror takes them. */
export function offered(from: number, options: readonly Completion[]): CompletionResult {
  return {
    from,
    options: options.map(({ text, kind, help }) => ({ label: text, detail: help, boost: kind === 'keyword' ? -1 : 0 })),
    validFor: /^[\p{L}\d_-]*$/u,
  };
}

export function completeScript(context: CompletionContext): CompletionResult | null {
  if (!context.explicit && !context.matchBefore(/[\p{L}_."]$/u)) return null;
  const { from, options } = completeStory(context.state.doc.toString(), context.pos, ownTypes.value);
  return offered(from, options);
}
