// TypeScript for CodeMirror. It offers the file's own names, and those that Kinora exports.
import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { javascript, javascriptLanguage } from '@codemirror/lang-javascript';
import type { Extension } from '@codemirror/state';
import { linkAll } from '../../player/worker/link-all.ts';
import { Handle } from '../../scene/handle.ts';
import { Node } from '../../scene/node.ts';
import { Stage } from '../../scene/stage.ts';
import { Signal } from '../../time/signal.ts';

const membersOf = (...classes: readonly { prototype: object }[]): string[] =>
  [...new Set(classes.flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype)))].filter(
    (name) => name !== 'constructor',
  );

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const word = context.matchBefore(/(\bstage)?\.?\w*/);
  if (
    !word ||
    (word.text === '' && !context.explicit) ||
    /\d\.\d*$/.test(context.state.sliceDoc(word.from - 1, word.to))
  )
    return null;
  const dot = word.text.lastIndexOf('.');
  const members = dot > 0 ? membersOf(Stage) : membersOf(Node, Handle, Signal);
  const names = dot < 0 ? Object.keys(await linkAll('kinora')) : members;
  return { from: word.from + dot + 1, options: names.map((label) => ({ label })), validFor: /^\w*$/ };
}

export const programLanguage: Extension = [
  javascript({ typescript: true }),
  javascriptLanguage.data.of({ autocomplete: complete }),
];
