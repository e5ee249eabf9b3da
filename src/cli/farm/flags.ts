import { withoutPasswords } from '../../jobs/procedures/words.ts';

/** Takes a farm's URL, and hides its password from the list of processes. */
export function parseFarm(url: string): string {
  if (withoutPasswords(url) !== url) process.title = 'kinora';
  return url;
}

/** Without a URL, it means the farm in KINORA_FARM. */
export const FARM_FLAG = [
  '--farm [url]',
  "the farm's Redis, such as redis://host:6379 (default: KINORA_FARM)",
  parseFarm,
] as const;
