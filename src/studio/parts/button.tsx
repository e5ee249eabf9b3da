import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';

export interface ButtonProps {
  readonly icon?: LucideIcon;
  /** Its name, if it shows only an icon; and otherwise its tooltip. */
  readonly label?: string;
  readonly shortcut?: string;
  readonly look?: 'primary' | 'raised';
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  readonly submits?: boolean;
  readonly class?: string;
  readonly onClick?: (event: MouseEvent) => void;
  readonly children?: ComponentChildren;
}

export function Button({ icon: Icon, label, shortcut, look, pressed, children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button
      type={rest.submits ? 'submit' : 'button'}
      class={['button', look, !children && 'square', rest.class].filter(Boolean).join(' ')}
      aria-label={children ? undefined : label}
      aria-pressed={pressed}
      title={label && (shortcut ? `${label} (${shortcut})` : label)}
      disabled={rest.disabled}
      onClick={rest.onClick}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
