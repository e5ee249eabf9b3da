/** A place in a user's file. Lines and columns count from 1. */
export interface SourceLocation {
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
}

/** Where a node, variable or cue was written. It is resolved only when asked for, since that is slow. */
export interface Site {
  readonly location: SourceLocation | undefined;
}

/** V8's, with a function's name or without, and other engines'. The path may hold brackets too. */
const STACK_FRAME = /^\s*(?:at (?:async )?(?:.*? \((?=.*\)$))?|[^@]*@)(.+?):(\d+):(\d+)\)?$/;

function toPath(file: string): string {
  if (!file.startsWith('file://')) return file;
  const { host, pathname } = new URL(file);
  return decodeURIComponent(host ? `//${host}${pathname}` : pathname).replace(/^\/([A-Za-z]:)/, '$1');
}

const withSlashes = (path: string): string => path.replaceAll('\\', '/');

// This file sits one folder below the library's root, both as source and as a built chunk.
const LIBRARY_ROOT = withSlashes(toPath(import.meta.url)).replace(/[^/]+\/[^/]+$/, '');

function isUsersFile(file: string): boolean {
  const path = withSlashes(file);
  return !path.startsWith('node:') && !path.startsWith(LIBRARY_ROOT) && !path.includes('/node_modules/');
}

/** The innermost frame of a stack trace that is neither Kinora's nor a package's. */
export function locationInStack(stack: string | undefined): SourceLocation | undefined {
  for (const text of stack?.split('\n') ?? []) {
    const [, name, line, column] = STACK_FRAME.exec(text) ?? [];
    if (name === undefined) continue;
    const file = toPath(name);
    if (isUsersFile(file)) return { file, line: Number(line), column: Number(column) };
  }
  return undefined;
}

class CallSite implements Site {
  readonly #trace = new Error();

  get location(): SourceLocation | undefined {
    return locationInStack(this.#trace.stack);
  }
}

let spokenSite: Site | undefined;

/**
 * Runs synchronous work on behalf of a line in another language, which the JavaScript stack knows nothing of. The
 * nodes, cues and errors that it makes point at that line. With no location, they point at JavaScript again.
 */
export function atLocation<T>(location: SourceLocation | undefined, work: () => T): T {
  const outer = spokenSite;
  spokenSite = location && { location };
  try {
    return work();
  } finally {
    spokenSite = outer;
  }
}

/** The line on whose behalf `atLocation` is working, if it is. */
export function spokenLocation(): SourceLocation | undefined {
  return spokenSite?.location;
}

/** Remembers the user's line that led to this call. It takes a few microseconds: not for each element or frame. */
export function callSite(): Site {
  return spokenSite ?? new CallSite();
}

/** `file:line:column`, as far as they are known. */
export function formatLocation({ file, line, column }: SourceLocation): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}
