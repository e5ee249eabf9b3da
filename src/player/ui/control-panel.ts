// A film's sliders, buttons and fields. They show what the take says, since constraints and animations move them too.
import { clamp } from '../../math/scalar.ts';
import type { Control } from '../../scene/input/control.ts';
import type { Playback } from '../session/playback.ts';
import { make, say, slide } from './dom.ts';

interface Widget {
  readonly element: HTMLElement;
  show?(value: unknown): void;
}

type Send = (value: unknown) => void;

/** A number with as many decimals as tell a thousandth of `span`. */
export function numberText(value: number, span: number, step?: number): string {
  if (Math.abs(span) >= 1e7 || (span !== 0 && Math.abs(span) < 1e-3)) return value.toExponential(2).replace('-', '−');
  const ofStep = step && String(Number(step.toPrecision(9))).split('.')[1]?.length;
  const digits = step ? ofStep || 0 : clamp(3 - Math.round(Math.log10(Math.abs(span) || 1)), 0, 6);
  const text = value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return /[1-9]/.test(text) ? text.replace('-', '−') : text.replace('-', '');
}

function slider({ name, min, max, step }: Control & { kind: 'slider' }, send: Send, playback: Playback): Widget {
  const range = make('input', { type: 'range', step: step ?? 'any', 'aria-label': name });
  // An <output> would take the label for itself, and be read aloud at every change.
  const output = make('data');
  let ends: [number, number] | undefined;
  let held: number | undefined;
  let isPressed = false;
  const letGo = (): void => {
    if (held !== undefined) send(held);
    [held, isPressed] = [undefined, false];
  };
  range.onpointerdown = () => {
    isPressed = true;
  };
  range.oninput = () => {
    slide(range, range.valueAsNumber);
    // A held thumb is followed smoothly, which takes time; so while none passes, each value is simply set.
    held = isPressed && playback.playing ? range.valueAsNumber : undefined;
    send(held === undefined ? range.valueAsNumber : { hold: held });
  };
  range.onpointerup = range.onpointercancel = range.onchange = range.onblur = letGo;
  const show = (value: unknown): void => {
    if (typeof value !== 'number' || !Number.isFinite(value)) return;
    // Where the film gave no end, there is one at a round number that leaves room, and it moves on once it is reached.
    const room = 10 ** Math.ceil(Math.log10(2 * Math.abs(value) || 1));
    if (!ends || (!isPressed && (value <= ends[0] || value >= ends[1]))) {
      ends = [
        Number.isFinite(min) ? min : Math.min(-room, max - room),
        Number.isFinite(max) ? max : Math.max(room, min + room),
      ];
      [range.min, range.max] = ends.map(String);
    }
    if (!isPressed) slide(range, value);
    say(output, numberText(value, ends[1] - ends[0], step));
  };
  return { element: make('label', { class: 'slider' }, make('span', { title: name }, name), output, range), show };
}

function field(name: string, send: Send): Widget {
  const input = make('input', {
    type: 'text',
    'aria-label': name,
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
  });
  let typedAt = -Infinity;
  input.oninput = () => {
    typedAt = performance.now();
    send(input.value);
  };
  input.onkeydown = ({ key, isComposing }) => {
    if (key !== 'Enter' || isComposing) return;
    typedAt = -Infinity;
    send({ enter: input.value });
  };
  const show = (value: unknown): void => {
    // A moment that was asked for before the last key was pressed would undo it.
    if (typeof value === 'string' && input.value !== value && performance.now() - typedAt > 1000) input.value = value;
  };
  return { element: make('label', { class: 'field' }, make('span', { title: name }, name), input), show };
}

function button(name: string, send: Send): Widget {
  return {
    element: Object.assign(make('button', { type: 'button', class: 'press' }, name), { onclick: () => send(true) }),
  };
}

/** An element that holds the controls of whichever film is open. It has no style of its own. */
export function controlPanel(playback: Playback): HTMLElement {
  const panel = make('div', { class: 'controls', part: 'controls' });
  const widgetOf = (control: Control): Widget | undefined => {
    const send: Send = (value) => {
      playback.send(control.name, value);
      if (control.kind !== 'slider') playback.stir();
    };
    if (control.kind === 'slider') return slider(control, send, playback);
    if (control.kind === 'field') return field(control.name, send);
    return control.kind === 'button' ? button(control.name, send) : undefined;
  };
  let shown: { name: string; widget: Widget }[] = [];
  let arrangement = '';
  const arrange = (): void => {
    const controls = playback.session.info?.controls ?? [];
    if (arrangement === JSON.stringify(controls)) return;
    arrangement = JSON.stringify(controls);
    shown = controls.flatMap((control) => {
      const widget = widgetOf(control);
      return widget ? [{ name: control.name, widget }] : [];
    });
    panel.classList.toggle('many', shown.length > 4);
    const elements = shown.map(({ widget }) => widget.element);
    const presses = elements.filter((element) => element.tagName === 'BUTTON');
    const others = elements.filter((element) => !presses.includes(element));
    panel.style.setProperty('--count', others.length > 0 ? String(others.length) : null);
    panel.replaceChildren(...others, ...(presses.length > 0 ? [make('div', { class: 'presses' }, ...presses)] : []));
  };
  playback.session.on('info', arrange);
  playback.on('moment', ({ values }) => {
    for (const { name, widget } of shown) widget.show?.(values[name]);
  });
  arrange();
  return panel;
}
