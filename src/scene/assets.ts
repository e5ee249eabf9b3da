import { checkString } from '../math/check.ts';
import { locatedAt } from '../math/error.ts';
import { callSite } from '../math/site.ts';
import type { Image } from './frame.ts';
import type { Host } from './host.ts';
import { stageBeingBuilt } from './stage.ts';

/** Loads a file for the film that is being built. A failure points at the line that asked for it. */
export function loadAsset<T>(caller: string, path: string, load: (host: Host) => Promise<T>): Promise<T> {
  checkString(`${caller}: the path`, path);
  const { host } = stageBeingBuilt(`${caller}()`).current;
  const loading = locatedAt(callSite(), load(host));
  // A build that forgot to await it is told so where it uses the promise, and must not also die of its rejection.
  loading.catch(() => undefined);
  return loading;
}

/** A PNG, JPEG or other picture, for `material({ texture })`. The path is relative to the film. */
export function image(path: string): Promise<Image> {
  return loadAsset('image', path, async (host) => host.decodeImage(await host.read(path), path));
}
