import type { PartialMessage } from 'esbuild';

/**
 * Hands a plugin's error to esbuild as a message, which then gets the place of the user's import. One that was thrown
 * would get the plugin's own.
 */
export function refusal(error: Error): { errors: PartialMessage[] } {
  return { errors: [{ text: error.message, detail: error }] };
}
