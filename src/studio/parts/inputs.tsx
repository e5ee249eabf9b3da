// Inputs that keep what is being typed to themselves until it is entered.
import type { JSX, TargetedEvent, TargetedPointerEvent } from 'preact';
import { useState } from 'preact/hooks';
import { rehearse } from '../state/commands.ts';
import { drag, roundStep, snapped } from './drag.ts';

export interface TextInputProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly title?: string;
  readonly class?: string;
  readonly onEnter: (text: string) => void;
  /** What the arrow keys do. */
  readonly onStep?: (steps: number) => void;
  readonly onPointerDown?: (event: TargetedPointerEvent<HTMLInputElement>) => void;
}

export function TextInput({ label, value, onEnter, onStep, ...rest }: TextInputProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const enter = (): void => {
    if (typed !== undefined && typed !== value) onEnter(typed);
    setTyped(undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = onStep && { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (step) onStep(event.shiftKey ? 10 * step : step);
    else if (event.key === 'Enter' && typed !== undefined) enter();
    else if (event.key === 'Escape' && typed !== undefined) setTyped(undefined);
    else return;
    event.preventDefault();
  };
  return (
    <input
      {...rest}
      type="text"
      aria-label={label}
      spellcheck={false}
      autocomplete="off"
      data-settled={typed === undefined}
      value={typed ?? value}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onBlur={enter}
      onKeyDown={onKeyDown}
    />
  );
}

export interface NumberInputProps {
  readonly label: string;
  readonly value: number | undefined;
  /** A letter before it, such as that of its axis. */
  readonly mark?: string;
  readonly unit?: string;
  /** The change for one key, or for a few pixels of a drag. Unless given, it suits the value. */
  readonly step?: number;
  readonly onChange: (value: number, isFinal: boolean) => void;
  /** Takes what is typed, if that is no number. */
  readonly onFormula?: (text: string) => void;
}

const PIXELS_A_STEP = 3;

/** A number that can be typed, stepped with the arrow keys, or dragged sideways. */
export function NumberInput({
  label,
  value,
  mark,
  unit,
  step: given,
  onChange,
  onFormula,
}: NumberInputProps): JSX.Element {
  const [dragged, setDragged] = useState<number>();
  const step = given ?? roundStep(Math.max(Math.abs(value || 1) / 100, Math.abs(value ?? 1) < 0.01 ? 0 : 0.01));
  const press = (start: TargetedPointerEvent<HTMLInputElement>): void => {
    const input = start.currentTarget;
    if (document.activeElement === input) return;
    start.preventDefault();
    drag(start, {
      move({ clientX }, isFinal): void {
        const now = snapped((value ?? 0) + (step * (clientX - start.clientX)) / PIXELS_A_STEP, step);
        setDragged(isFinal ? undefined : now);
        onChange(now, isFinal);
      },
      click(): void {
        input.focus();
        input.select();
      },
      cancel(): void {
        setDragged(undefined);
        rehearse(undefined);
      },
    });
  };
  const enter = (text: string): void => {
    const number = Number(text.trim().replace(/^(-?\d+),(\d+)$/, '$1.$2') || Number.NaN);
    if (Number.isFinite(number)) onChange(number, true);
    else if (text.trim() !== '') onFormula?.(text);
  };
  const shown = dragged ?? value;
  const isDust = shown !== undefined && Math.abs(shown) < 1e-12;
  return (
    <span class="number" data-mark={mark}>
      <TextInput
        label={label}
        value={
          shown === undefined
            ? ''
            : String(
                isDust
                  ? 0
                  : Number(shown.toPrecision(Math.abs(shown) >= 1000 ? 7 : mark && Math.abs(shown) < 1 ? 3 : 4)),
              )
        }
        placeholder="auto"
        onEnter={enter}
        onStep={(steps) => onChange(snapped((value ?? 0) + steps * step, step), true)}
        onPointerDown={press}
      />
      {unit && <small>{unit}</small>}
    </span>
  );
}

export interface SliderProps extends Pick<NumberInputProps, 'label' | 'onChange'> {
  readonly value: number;
  readonly min: number;
  readonly max: number;
  readonly step?: number;
}

export function Slider({
  label,
  value,
  min,
  max,
  step = roundStep((max - min) / 100),
  onChange,
}: SliderProps): JSX.Element {
  const [held, setHeld] = useState<number>();
  const follow = ({ currentTarget: { valueAsNumber }, type }: TargetedEvent<HTMLInputElement>): void => {
    setHeld(type === 'input' ? valueAsNumber : undefined);
    onChange(valueAsNumber, type !== 'input');
  };
  const shown = held ?? value;
  return (
    <input
      type="range"
      aria-label={label}
      {...{ min, max, step }}
      value={shown}
      style={{ '--filled': `${(100 * (shown - min)) / (max - min)}%` }}
      onInput={follow}
      onChange={follow}
    />
  );
}
