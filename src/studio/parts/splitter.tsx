import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { clamp } from '../../math/scalar.ts';
import { drag } from './drag.ts';

const SMALLEST = 120;
const KEY_STEP = 24;

export interface SplitterProps {
  readonly label: string;
  /** Of the dock beside it, in pixels. */
  readonly size: Signal<number>;
  /** The side of it that the dock is on. */
  readonly dock: 'left' | 'right' | 'top' | 'bottom';
}

export function Splitter({ label, size, dock }: SplitterProps): JSX.Element {
  const isAcross = dock === 'left' || dock === 'right';
  const sign = dock === 'left' || dock === 'top' ? 1 : -1;
  const resize = (from: number, by: number): void => {
    size.value = Math.round(clamp(from + sign * by, SMALLEST, 0.6 * (isAcross ? innerWidth : innerHeight)));
  };
  const press = (start: PointerEvent): void => {
    const from = size.value;
    drag(start, { move: (at) => resize(from, isAcross ? at.clientX - start.clientX : at.clientY - start.clientY) });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    resize(size.value, step * KEY_STEP);
  };
  return (
    <hr
      class="splitter"
      aria-label={label}
      aria-orientation={isAcross ? 'vertical' : 'horizontal'}
      aria-valuenow={size.value}
      tabIndex={0}
      onPointerDown={press}
      onKeyDown={onKeyDown}
    />
  );
}
