// The public part of formats/data/.
export type { Grid } from './grid.ts';
export { type Molecule, type MoleculeOptions, molecule } from './molecule.ts';
export type { PlaybackOptions } from './playback.ts';
export { type TableOptions, table } from './read-table.ts';
export type { GridColumns, Table } from './table.ts';
export type { TableSignalOptions } from './table-signal.ts';
export { type TimeSteps, type TimeStepsOptions, timeSteps } from './time-steps.ts';
