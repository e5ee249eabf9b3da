// `kinora/node`: what the command line does, from code.
export { load, sample } from './jobs/inspect.ts';
export type { FilmInput } from './jobs/open-film.ts';
export type { LoadOptions, Moment, Progress, RenderOptions, SampleOptions } from './jobs/options.ts';
export { type RenderResult, render } from './jobs/render.ts';
export type { Problem } from './math/error.ts';
export type { ObjectSample, Sample, Take } from './scene/take.ts';
