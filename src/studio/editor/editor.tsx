// The editor. It has no history of its own: typing is a step like any other.
import { acceptCompletion, autocompletion, closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import { Annotation, Compartment, EditorState, type Extension } from '@codemirror/state';
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Problem } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import type { TextEdit } from '../../story/editing/layout.ts';
import { isStory } from '../../story/files.ts';
import { editsBetween } from '../shared/merge.ts';
import { documents } from '../state/documents.ts';
import { errors, isProgram, warnings } from '../state/film.ts';
import { noteTyping } from '../state/history.ts';
import { edited } from '../state/layout.ts';
import { ribLanguage } from './rib-language.ts';
import { completeScript, highlighting, storyLanguage } from './story-language.ts';

const fromElsewhere = Annotation.define<boolean>();
const language = new Compartment();

function offsetOf({ doc }: EditorState, { line = 1, column = 1 }: SourceLocation): number {
  const { from, to } = doc.line(Math.min(Math.max(1, line), doc.lines));
  return Math.min(from + column - 1, to);
}

function diagnosticsOf(
  state: EditorState,
  path: string,
  problems: readonly Problem[],
  severity: Diagnostic['severity'],
): Diagnostic[] {
  return problems.flatMap(({ message, remedy = '', location }) => {
    if (location?.file !== path) return [];
    const from = offsetOf(state, location);
    const to = Math.min(state.doc.length, Math.max(from + 1, state.wordAt(from)?.to ?? 0));
    return { from, to, severity, message: `${message} ${remedy}`.trim() };
  });
}

function sharing(path: string): Extension {
  return EditorView.updateListener.of(({ docChanged, changes, transactions }) => {
    if (!docChanged || transactions.some((each) => each.annotation(fromElsewhere))) return;
    const edits: TextEdit[] = [];
    changes.iterChanges((from, to, _, __, inserted) => edits.push({ from, to, insert: inserted.toString() }));
    const before = documents.textOf(path);
    documents.type(path, edits);
    noteTyping({ path, before, after: documents.textOf(path) });
  });
}

/** That of a program comes later, since it is large. */
function languageOf(path: string): Extension {
  if (isStory(path)) return [storyLanguage, storyLanguage.data.of({ autocomplete: completeScript })];
  return /\.rib$/i.test(path) ? ribLanguage : [];
}

function stateOf(path: string): EditorState {
  return EditorState.create({
    doc: documents.texts.peek().get(path),
    extensions: [
      language.of(languageOf(path)),
      [lineNumbers(), drawSelection(), highlightActiveLine(), highlightSelectionMatches(), highlighting],
      [bracketMatching(), closeBrackets(), autocompletion({ icons: false })],
      keymap.of([{ key: 'Tab', run: acceptCompletion }, ...defaultKeymap, ...searchKeymap]),
      isStory(path) ? [EditorView.lineWrapping, placeholder('What you do is written here.')] : [],
      EditorView.contentAttributes.of({ 'aria-label': `Text of ${path}` }),
      EditorState.readOnly.of(documents.isReadOnly.peek()),
      sharing(path),
    ],
  });
}

/** Keeps a view in step with its file, its problems, and the place that is asked for. It gives what stops that. */
function follow(view: EditorView, path: string): (() => void)[] {
  let asked: unknown;
  return [
    effect(() => {
      const changes = editsBetween(view.state.doc.toString(), documents.textOf(path));
      const last = changes.at(-1);
      if (!last) return;
      const effects = view.hasFocus ? [] : EditorView.scrollIntoView(view.state.changes(changes).mapPos(last.to, 1));
      view.dispatch({ changes, effects, annotations: fromElsewhere.of(true) });
    }),
    effect(() => {
      const [wrong, doubtful] = [errors.value, warnings.value];
      // This may be called from within the view's own update.
      queueMicrotask(() => {
        const { state } = view;
        view.dispatch(
          setDiagnostics(state, [
            ...diagnosticsOf(state, path, wrong, 'error'),
            ...diagnosticsOf(state, path, doubtful, 'warning'),
          ]),
        );
      });
    }),
    effect(() => {
      const place = edited.value;
      if (place?.file !== path || place.line === undefined || place === asked) return;
      asked = place;
      const anchor = offsetOf(view.state, place);
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
      if (place.takesFocus) view.focus();
    }),
  ];
}

/** Edits a file that is open. */
export function Editor({ path }: { path: string }): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = new EditorView({ state: stateOf(path), parent: parent.current as HTMLElement });
    const stops = follow(view, path);
    if (isProgram(path) || /\.json$/i.test(path)) {
      void import('./program-language.ts').then(({ programLanguage }) =>
        view.dispatch({ effects: language.reconfigure(programLanguage) }),
      );
    }
    return () => {
      for (const stop of stops) stop();
      view.destroy();
    };
  }, [path]);
  return <div class="editor" ref={parent} />;
}
