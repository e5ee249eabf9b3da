// The public part of formats/curves/.
export { type CurveFile, type CurveFileOptions, curveFile, writeCurve } from './curve-file.ts';
