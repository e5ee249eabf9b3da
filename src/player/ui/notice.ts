import type { Problem } from '../../math/error.ts';
import { formatLocation } from '../../math/site.ts';
import { iconButton, make } from './dom.ts';

/** Tells of one problem at a time, over the picture, until it is dismissed. */
export class Notice {
  readonly element = Object.assign(make('div', { class: 'notice', role: 'alert', part: 'notice' }), { hidden: true });

  #shown?: Problem;

  /** `action` is a button that offers a way out. */
  show(problem: Problem, action?: { readonly label: string; readonly run: () => void }): void {
    const { message, remedy, location } = problem;
    this.#shown = problem;
    const words = make(
      'div',
      {},
      ...(location ? [make('code', {}, formatLocation(location))] : []),
      make('strong', {}, message),
      remedy ?? '',
    );
    const onclick = (): void => {
      this.hide();
      action?.run();
    };
    const offer = action
      ? [Object.assign(make('button', { type: 'button', class: 'press' }, action.label), { onclick })]
      : [];
    this.element.replaceChildren(
      words,
      ...offer,
      iconButton('close', 'Dismiss', () => this.hide()),
    );
    this.element.hidden = false;
  }

  /** Hides whatever is shown, or only one problem. */
  hide(problem = this.#shown): void {
    if (problem === this.#shown) this.element.hidden = true;
  }
}
