// How a script names what another film has put on stage.
import { KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import { Handle } from '../../scene/handle.ts';
import type { Placed } from '../../scene/placed.ts';
import type { Production } from '../../scene/production.ts';
import type { Stage } from '../../scene/stage.ts';

/** The path of each named node, and one such as `sphere 2` for each that was added with no name. */
export function addressesOf({ spaces, named }: Production): Map<Placed, string> {
  const addresses = new Map<Placed, string>();
  const counts = new Map<string, number>();
  for (const root of spaces.flatMap(({ roots }) => roots)) {
    const kind = root.run.prefix + root.spec.content.kind;
    if (root.path === undefined) counts.set(kind, (counts.get(kind) ?? 0) + 1);
    addresses.set(root, root.path ?? `${kind} ${counts.get(kind)}`);
  }
  for (const placed of named.values()) if (placed.path !== undefined) addresses.set(placed, placed.path);
  return addresses;
}

/** What has an address below a stage's film. The name of the run that it is in may be left out. */
export function handleCalled(name: string, { current }: Stage): Handle {
  const below = [...addressesOf(current.production)].flatMap(([placed, path]) =>
    path.startsWith(current.prefix) ? { placed, path: path.slice(current.prefix.length) } : [],
  );
  const withinRun = (path: string): string => path.replace(/^[^/]*#\d+\//, '');
  const found = below.find(({ path }) => path === name) ?? below.find(({ path }) => withinRun(path) === name);
  if (found) return new Handle(found.placed, current.timeline);
  const known = below.map(({ path }) => withinRun(path));
  throw new KinoraError(`No film that the script runs has an object "${name}".`, {
    remedy: known.length > 0 ? suggest(name, known) : 'RUN the film that has it, with no object after ARG.',
  });
}
