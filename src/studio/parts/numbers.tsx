import type { JSX } from 'preact';
import { NumberInput } from './inputs.tsx';

/** Numbers side by side, each with the letter of its axis. */
export function Numbers(props: {
  name: string;
  values: readonly number[];
  step?: number;
  size?: number;
  onChange(values: number[], isFinal: boolean): void;
}): JSX.Element {
  const { name, values, size = 1, onChange } = props;
  const step =
    props.step ??
    (size === 1 && Math.max(...values.map(Math.abs)) < 1e-3 && values.some(Boolean)
      ? undefined
      : 10 ** Math.round(Math.log10(0.02 / size)));
  return (
    <>
      {values.map((value, i) => (
        <NumberInput
          key={'xyzw'[i]}
          label={`${name} ${'xyzw'[i]}`}
          mark={values.length === 3 ? 'xyz'[i] : undefined}
          value={value / size}
          step={step}
          onChange={(now, isFinal) => onChange(values.with(i, now * size), isFinal)}
        />
      ))}
    </>
  );
}
