import { KinoraError } from '../math/error.ts';

/** A request that the server will not carry out, with the HTTP status that says why. */
export class Refusal extends KinoraError {
  readonly status: number;

  constructor(status: number, message: string, remedy?: string) {
    super(message, { remedy });
    this.status = status;
  }
}
