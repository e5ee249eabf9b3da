import type { JSX } from 'preact';

export interface ChoiceProps<Value extends string> {
  readonly label: string;
  readonly value: Value;
  /** Each is its own caption, or has one. */
  readonly options: readonly (Value | readonly [value: Value, caption: string])[];
  readonly onChange: (value: Value) => void;
  /** Whether it looks like a toolbar's button, and not like a field. */
  readonly isQuiet?: boolean;
}

export function Choice<Value extends string>({
  label,
  value,
  options,
  onChange,
  isQuiet,
}: ChoiceProps<Value>): JSX.Element {
  return (
    <select
      class={isQuiet ? 'quiet' : undefined}
      aria-label={label}
      title={label}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}
    >
      {options.map((option) => {
        const [key, caption] = typeof option === 'string' ? [option, option] : option;
        return (
          <option key={key} value={key}>
            {caption}
          </option>
        );
      })}
    </select>
  );
}
