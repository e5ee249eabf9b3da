import type { Link } from '../../jobs/page/run-script.ts';

/** Links a film to any entry point of Kinora. scripts/build-browser.ts writes it from package.json's exports. */
export declare const linkAll: Link;
