// `kinora/formats`: models from other programs' files.
export { type ModelOptions, model } from './models/load.ts';
export type { ClipInfo, Model } from './models/model.ts';
export type { PlayOptions } from './models/playback.ts';
