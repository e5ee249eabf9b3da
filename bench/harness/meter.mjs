// Loaded before a measured program. As that ends, it writes what the program and its children have used.
import { writeFileSync } from 'node:fs';
import { processTree } from './process-tree.mjs';

process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const [self, ...others] = processTree(process.pid);
  const usage = {
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6 + (self?.reapedSeconds ?? 0),
    peakMegabytes: maxRSS * 1024e-6,
  };
  for (const other of others) {
    usage.cpuSeconds += other.cpuSeconds + other.reapedSeconds;
    usage.peakMegabytes += other.megabytes('status', 'VmHWM');
  }
  writeFileSync(process.env.USAGE_FILE, JSON.stringify(usage));
});
