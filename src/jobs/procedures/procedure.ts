// A stored procedure, as it is read from its YAML file.
import type { SourceLocation } from '../../math/site.ts';
import type { Condition } from './condition.ts';

/** Of the file's format. */
export const PROCEDURE_VERSION = 1;

/** The words of a Kinora command. */
export interface Run {
  readonly words: readonly string[];
}

/** Another procedure, with values for its parameters. */
export interface Call {
  readonly procedure: Procedure;
  readonly values: ReadonlyMap<string, string>;
}

/** Its texts may hold `${name}`. */
export interface Step {
  readonly name: string;
  readonly at: SourceLocation;
  readonly action: Run | Call;
  /** It runs once for each combination. One text stands for the values between its commas. */
  readonly sweep: ReadonlyMap<string, readonly string[] | string>;
  readonly condition?: Condition;
  /** Its failure is not the procedure's. */
  readonly isOptional: boolean;
}

export interface Procedure {
  readonly file: string;
  /** Each with its default, if it has one. */
  readonly parameters: ReadonlyMap<string, string | undefined>;
  readonly steps: readonly Step[];
}
