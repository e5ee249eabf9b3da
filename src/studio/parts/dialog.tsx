import { X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { closeDialog } from '../state/layout.ts';
import { Button } from './button.tsx';

export interface DialogProps {
  readonly title: string;
  readonly isWide?: boolean;
  /** Whether it stays until one of its own buttons is pressed. */
  readonly insists?: boolean;
  readonly onSubmit?: () => void;
  readonly buttons?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Dialog({ title, isWide, insists, onSubmit, buttons, children }: DialogProps): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [dialog, opener] = [ref.current, document.activeElement as HTMLElement | null];
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('.body :is(input, select), footer .primary')?.focus();
    return () => {
      dialog?.close();
      opener?.focus();
    };
  }, []);
  const cancel = (event: Event): void => {
    event.preventDefault();
    if (!insists) closeDialog();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit?.();
  };
  return (
    <dialog ref={ref} class={isWide ? 'wide' : undefined} aria-label={title} onCancel={cancel}>
      <form onSubmit={submit}>
        <header>
          <h2>{title}</h2>
          {!insists && <Button icon={X} label="Close" shortcut="Esc" onClick={closeDialog} />}
        </header>
        <div class="body">{children}</div>
        {buttons && <footer>{buttons}</footer>}
      </form>
    </dialog>
  );
}
