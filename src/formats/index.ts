// `kinora/formats`: models and environments from other programs' files.
export { type EnvironmentOptions, environment } from './environment/environment.ts';
export { type ModelOptions, model } from './models/load.ts';
export type { ClipInfo, Model } from './models/model.ts';
export type { PlayOptions } from './models/playback.ts';
