/** Far above real use; past them, a mistake is refused before it takes all the memory or time. */
export const STORY_LIMITS = {
  /** Characters in a file. */
  characters: 20_000_000,
  /** Brackets, operators, IFs and LOOPs within each other. */
  nesting: 200,
  /** Sentences carried out and values worked out, by all scripts together. */
  steps: 10_000_000,
  messages: 200_000,
  runs: 10_000,
  /** Parts of one anireal or one movement. */
  parts: 20_000,
  /** Operations on the results of each other, in one anireal. */
  depth: 1000,
  /** Characters in a string. */
  string: 100_000,
  /** Errors that are reported at once. */
  errors: 100,
} as const;

export const grouped = (count: number): string => count.toLocaleString('en');
