/** Something that a page shows beside a film, or carries between films. Its `name` is the target of its inputs. */
export type Control = { readonly name: string } & (
  | {
      /** Takes a number; or `{ hold: number }` while its thumb is held, until a plain number lets go. */
      readonly kind: 'slider';
      /** Infinite where the film gave none. */
      readonly min: number;
      readonly max: number;
      readonly step?: number;
    }
  /** Takes `true`. Its value is how often it has been pressed. */
  | { readonly kind: 'button' }
  /** Takes all its text at each change, and `{ enter: text }` when that is entered. */
  | { readonly kind: 'field' }
  /** A variable that other films know by this name. Takes a number, a string, a boolean or an array of numbers. */
  | { readonly kind: 'shared' }
);
