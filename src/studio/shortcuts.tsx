// The keys that work anywhere on the page, and the dialog that lists them.
import type { JSX } from 'preact';
import { openExport } from './menus/export-dialog.tsx';
import { openMenu } from './menus/menu.tsx';
import { removeSelection } from './panels/inspector.tsx';
import { Dialog } from './parts/dialog.tsx';
import { documents } from './state/documents.ts';
import { duration, playback, time } from './state/film.ts';
import { redo, undo } from './state/history.ts';
import { openDialog } from './state/layout.ts';
import { select } from './state/selection.ts';
import { loop, setLoop, toggleAnimating, toggleLoop } from './timeline/transport.tsx';
import { renderNow } from './view/render-now.tsx';
import { frameSelection, lookThrough, takeTool, tool } from './view/views.ts';

/** Ctrl stands for Command too. */
const SHORTCUTS: readonly (readonly [keys: string, meaning: string, act: () => unknown])[] = [
  ['Space', 'Play or pause', () => playback.toggle()],
  ['←', 'A frame back', () => playback.step(-1)],
  ['→', 'A frame on', () => playback.step(1)],
  ['Home', 'To the start', () => playback.seek(0)],
  ['End', 'To the end', () => playback.seek(duration.value)],
  ['L', 'Loop', toggleLoop],
  ['I', 'Start the loop here', () => setLoop(time.value, loop.value?.[1] ?? duration.value)],
  ['O', 'End the loop here', () => setLoop(loop.value?.[0] ?? 0, time.value)],
  ['K', 'Animate', toggleAnimating],
  ['A', 'Add something', () => openMenu('add')],
  ['D', 'Tell the selection what to do', () => openMenu('object')],
  ['M', 'Macros', () => openMenu('macros')],
  ['/', 'Type a sentence', () => document.getElementById('command-line')?.focus()],
  ['W', 'Move', () => takeTool('move')],
  ['E', 'Turn', () => takeTool('turn')],
  ['R', 'Scale', () => takeTool('scale')],
  ['T', 'Touch the film', () => takeTool('touch')],
  ['F', 'Look at the selection', frameSelection],
  ['C', 'The film’s camera', () => lookThrough(undefined)],
  ['Delete Backspace', 'Remove the selection', removeSelection],
  ['Escape', 'Select nothing', () => (tool.value === 'touch' ? takeTool('move') : select(undefined))],
  ['Ctrl+Z', 'Undo', undo],
  ['Ctrl+Shift+Z Ctrl+Y', 'Redo', redo],
  ['Ctrl+S', 'Save at once', () => documents.save()],
  ['P', 'Render now', renderNow],
  ['Ctrl+E', 'Export', openExport],
  ['?', 'This list', showHelp],
];

const NAMES: Readonly<Record<string, string>> = { ' ': 'Space', ArrowLeft: '←', ArrowRight: '→' };

function Help(): JSX.Element {
  return (
    <Dialog title="Mouse and keys" isWide>
      <p>
        In the picture, drag to look around, drag with Shift or the right button to slide, and turn the wheel to zoom.
        Click a thing to select it, and again to select a part. To make it move, switch on <b>Animate</b>, put the
        playhead later, and drag it.
      </p>
      <dl class="keys">
        {SHORTCUTS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>{meaning}</dt>
            <dd>
              <kbd>{keys.split(' ')[0]}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

export function showHelp(): void {
  openDialog(<Help />);
}

/** What has the focus only because it was clicked, and so is not waiting for keys. */
let clicked: Element | null = null;

/** Whether what has the focus has its own use for a key. */
function isTaken(target: Element, name: string): boolean {
  if (target.closest('dialog')) return true;
  if (name.startsWith('Ctrl+'))
    return (
      /Z|Y/.test(name) && target.matches('[data-settled=false], [type=search], #command-line:not(:has(.cm-line > br))')
    );
  if (target.matches('input:is([type=text], [type=search]), [contenteditable]') || target.closest('.menu')) return true;
  if (tool.value === 'touch' && target.closest('.picture') && name !== 'Escape') return true;
  if (target === clicked) return false;
  if (name === 'Space') return target.matches('button, input, select, summary, a');
  return target.matches('select, [type=range]');
}

export function listenForShortcuts(): void {
  addEventListener('pointerdown', ({ target }) => {
    clicked = (target as Element).closest('button, input, select, summary, a');
  });
  addEventListener('focusout', ({ target }) => {
    if (target === clicked) clicked = null;
  });
  addEventListener('keydown', (event) => {
    const { key, ctrlKey, metaKey, shiftKey, altKey } = event;
    const plain = NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
    const name = ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${plain}` : plain;
    const [, , act] = SHORTCUTS.find(([keys]) => keys.split(' ').includes(name)) ?? [];
    if (!act || altKey || event.defaultPrevented || isTaken(event.target as Element, name)) return;
    event.preventDefault();
    act();
  });
}
