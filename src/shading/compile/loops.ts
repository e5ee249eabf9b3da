import type { SourceLocation } from '../../math/site.ts';
import { ALL, type Operand } from '../code/emitter.ts';
import { EMPTY, Op } from '../code/wasm.ts';
import type { Statement } from '../syntax/tree.ts';
import type { Context } from './context.ts';

export interface Loop {
  readonly at: SourceLocation;
  /** The lanes that go on. It may also leave by a branch of depth 1. */
  test(): Operand | undefined;
  /** Of those, the lanes that take this turn. */
  choose?(): Operand;
  readonly body: Statement;
  readonly step?: Statement;
}

/** Goes round while any lane does. Every turn counts against the point's allowance, so that none goes on for ever. */
export function repeat(c: Context, loop: Loop): void {
  const { e } = c;
  const running = e.copy(c.mask ?? ALL);
  c.activation.loops.push(c.masks.length);
  e.write(Op.block, EMPTY, Op.loop, EMPTY);
  c.under(running, () => {
    const goesOn = loop.test();
    if (goesOn) e.copy(e.op('and', running, goesOn), running);
    e.push(running);
    e.simd('any');
    e.write(Op.eqz, Op.brIf, 1);
    e.increase(c.turnsLeft, -1);
    e.push(c.turnsLeft);
    e.write(Op.eqz);
    e.branch(() => c.ask('stuck', loop.at, []));
    const turn = e.copy(loop.choose ? c.narrowed(loop.choose()) : running);
    e.ifAny(turn, () => c.under(turn, () => c.run(loop.body)));
    if (loop.step) c.run(loop.step);
  });
  e.write(Op.br, 0, Op.end, Op.end);
  c.activation.loops.pop();
}

/** Stops the lanes that are running, in all the masks from one on. */
export function leave(c: Context, firstMask: number): void {
  const { e } = c;
  const leaving = e.copy(c.mask ?? ALL);
  for (const mask of c.masks.slice(firstMask)) e.copy(e.op('andNot', mask, leaving), mask);
}
