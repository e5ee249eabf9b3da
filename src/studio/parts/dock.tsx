import type { Signal } from '@preact/signals';
import type { ComponentChildren, FunctionComponent, JSX, TargetedKeyboardEvent } from 'preact';

/** A row of the table of panels. */
export interface Panel {
  readonly name: string;
  readonly content: FunctionComponent;
  /** A number to show beside its name, if above 0. */
  readonly count?: () => number;
  /** Whether it is offered, as it is unless this says otherwise. */
  readonly isOffered?: () => boolean;
}

export interface DockProps {
  readonly name: string;
  readonly panels: readonly Panel[];
  readonly front: Signal<string>;
  /** What else its bar holds. */
  readonly children?: ComponentChildren;
}

/** Panels under tabs. */
export function Dock({ name, panels: all, front, children }: DockProps): JSX.Element {
  const panels = all.filter(({ isOffered }) => isOffered?.() ?? true);
  const current = panels.find((panel) => panel.name === front.value) ?? panels[0];
  const bring = ({ name: chosen }: Panel): void => {
    front.value = chosen;
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>): void => {
    const step = { ArrowLeft: panels.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = (panels.indexOf(current) + step) % panels.length;
    event.preventDefault();
    bring(panels[next]);
    (event.currentTarget.children[next] as HTMLElement).focus();
  };
  return (
    <section class={`dock ${name}`}>
      <header>
        <div role="tablist" onKeyDown={onKeyDown}>
          {panels.map((panel) => (
            <button
              key={panel.name}
              type="button"
              role="tab"
              aria-selected={panel === current}
              tabIndex={panel === current ? 0 : -1}
              onClick={() => bring(panel)}
            >
              {panel.name}
              {(panel.count?.() ?? 0) > 0 && <span class="count">{panel.count?.()}</span>}
            </button>
          ))}
        </div>
        {children}
      </header>
      <div role="tabpanel" aria-label={current.name}>
        <current.content key={current.name} />
      </div>
    </section>
  );
}
