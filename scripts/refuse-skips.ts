import type { Reporter, TestModule } from 'vitest/node';

/** A reporter for Vitest that fails the run if any test was skipped, since that would hide a missing check. */
export default class RefuseSkips implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const skipped = modules.flatMap(({ children }) => [...children.allTests('skipped')]);
    for (const test of skipped) console.error(`Skipped: ${test.module.relativeModuleId} > ${test.fullName}`);
    if (skipped.length > 0) process.exitCode = 1;
  }
}
