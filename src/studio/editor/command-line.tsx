// Where every command is shown as it is made, and where any can be typed.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  closeBrackets,
  moveCompletionSelection,
  selectedCompletion,
} from '@codemirror/autocomplete';
import { standardKeymap } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap, tooltips } from '@codemirror/view';
import { signal } from '@preact/signals';
import { ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Problem } from '../../math/error.ts';
import { type Completion, completeStory } from '../../story/editing/complete.ts';
import { typeOfName, wholeCommand } from '../../story/editing/phrase.ts';
import { reshapeBy } from '../curves/curves.ts';
import { carryOut, echo, subjects } from '../state/commands.ts';
import { steps } from '../state/history.ts';
import { ownTypes, script, table } from '../state/script.ts';
import { Sentence } from './sentence.tsx';
import { offered } from './story-language.ts';

const isEmpty = signal(true);
const fault = signal<Problem | undefined>(undefined);
/** Stands for the word that is being typed. */
const CARET = '_';

/** Completes within the whole command that the typed words stand for, in a script with the film's own cast. */
function complete(context: CompletionContext): CompletionResult | null {
  if (!context.explicit && !context.matchBefore(/[\p{L}_." ]$/u)) return null;
  const typed = context.state.sliceDoc(0, context.pos);
  const start = typed.replace(/[\p{L}\d_]*$/u, '');
  const defaults = { script: script.value, table: table.value, time: 0, subjects: subjects.value };
  const isQuoting = start.split('"').length % 2 === 0;
  const whole = wholeCommand(isQuoting ? `${start}${CARET}"` : start + CARET, defaults);
  const cast = script.value.declarations.map(({ name, type }) => `${type?.text} ${name.text};`).join(' ');
  const text = `${cast && `VAR ${cast} `}${whole.slice(0, whole.lastIndexOf(CARET))}${typed.slice(start.length)}`;
  const { from, options } = completeStory(text, text.length, ownTypes.value);
  const verbs = subjects.value.flatMap((name) =>
    Object.entries(typeOfName(script.value, name, table.value)?.verbs ?? {}).map(
      ([verb, { help }]): Completion => ({ text: verb, kind: 'verb', help: `${name}: ${help}` }),
    ),
  );
  const openers: Completion[] = /(^|;)\s*$/.test(start) ? [...verbs, { text: 'VAR', kind: 'keyword' }] : [];
  return offered(context.pos - (text.length - from), [...options, ...openers]);
}

function fill(view: EditorView, text: string): boolean {
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, selection: { anchor: text.length } });
  return true;
}

function enter(view: EditorView): boolean {
  try {
    const typed = view.state.doc.toString();
    if (typed.trim() !== '' && !reshapeBy(typed)) carryOut(typed);
    fill(view, '');
  } catch (thrown) {
    fault.value = thrown as Problem;
  }
  return true;
}

function lineIn(parent: HTMLElement): EditorView {
  let recalled = 0;
  const recall = (view: EditorView, by: number): boolean => {
    const said = steps.value.filter(({ words }) => !words.startsWith("'") && !words.includes('\n'));
    recalled = Math.max(0, Math.min(said.length, (view.state.doc.length === 0 ? 0 : recalled) + by));
    return fill(view, said[said.length - recalled]?.words ?? '');
  };
  const leave = (view: EditorView): boolean => {
    view.contentDOM.blur();
    return fill(view, '');
  };
  const extensions = [
    [closeBrackets(), tooltips({ parent: document.body })],
    autocompletion({ override: [complete], icons: false, aboveCursor: true, selectOnOpen: false }),
    keymap.of([
      { key: 'Enter', run: enter },
      { key: 'Tab', run: acceptFirst },
      { key: 'Escape', run: leave },
      { key: 'ArrowUp', run: (view) => recall(view, 1) },
      { key: 'ArrowDown', run: (view) => recall(view, -1) },
      ...standardKeymap,
    ]),
    EditorView.clipboardInputFilter.of((text) => text.replace(/\s*\n\s*/g, ' ')),
    EditorView.contentAttributes.of({ 'aria-label': 'Command line', id: 'command-line' }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      isEmpty.value = state.doc.length === 0;
      if (docChanged) fault.value = undefined;
    }),
  ];
  return new EditorView({ state: EditorState.create({ extensions }), parent });
}

/** No completion is chosen at first, so that Enter always says what was typed. */
function acceptFirst(view: EditorView): boolean {
  if (selectedCompletion(view.state) === null) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

function Echo(): JSX.Element | null {
  if (!isEmpty.value) return null;
  const hint = `Type a sentence, such as ${subjects.value[0] ? 'set color "gold"' : 'SPHERE ball; ball appears'}`;
  return (
    <div class="echo" role="status" aria-label="Last command">
      {echo.value ? <Sentence words={echo.value.replace(/\s+/g, ' ')} /> : hint}
    </div>
  );
}

export function CommandLine(): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = lineIn(parent.current as HTMLElement);
    return () => view.destroy();
  }, []);
  return (
    <footer class="command-line">
      <ChevronRight aria-hidden />
      <div class="line">
        <div ref={parent} />
        <Echo />
      </div>
      {fault.value && <p role="alert">{`${fault.value.message} ${fault.value.remedy ?? ''}`}</p>}
      <kbd title="Press / to type a sentence">/</kbd>
    </footer>
  );
}
