// Which panels and which dialog are open.
import { signal } from '@preact/signals';
import type { ComponentChild } from 'preact';
import type { SourceLocation } from '../../math/site.ts';
import { isTextFile } from '../shared/protocol.ts';
import { documents } from './documents.ts';
import { complain } from './notices.ts';

/** The name of the panel that is in front in each dock. */
export const front = {
  left: signal('Script'),
  bottom: signal('Timeline'),
  top: signal('Outline'),
  right: signal('Inspector'),
};

export const dialog = signal<ComponentChild>(undefined);

export function openDialog(content: ComponentChild): void {
  dialog.value = content;
}

export const closeDialog = (): void => openDialog(undefined);

/** The file in the editor, and the place in it that was last asked for. */
export const edited = signal<(SourceLocation & { readonly takesFocus?: boolean }) | undefined>(undefined);

/** Shows a place in the editor. */
export async function reveal(location: SourceLocation | undefined, takesFocus = true): Promise<void> {
  if (!location || !isTextFile(location.file)) return;
  try {
    await documents.open(location.file);
    if (takesFocus) front.left.value = 'Script';
    edited.value = { ...location, takesFocus };
  } catch (thrown) {
    complain(thrown);
  }
}
