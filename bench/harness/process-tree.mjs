// A process and all below it, as Linux's /proc tells of them. Elsewhere the list is empty.
import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** The text of one of a process's files, which is empty if the process has just ended. */
function read(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** Each has `cpuSeconds` of its own, `reapedSeconds` of its children that have ended, and `megabytes(file, field)`. */
export function processTree(root) {
  const pids = existsSync('/proc/self/stat') ? readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : [];
  const all = pids.map((pid) => {
    const stat = read(pid, 'stat');
    const fields = stat
      .slice(stat.lastIndexOf(')') + 2)
      .split(' ')
      .map(Number);
    return {
      pid: Number(pid),
      parent: fields[1],
      cpuSeconds: (fields[11] + fields[12]) / 100,
      reapedSeconds: (fields[13] + fields[14]) / 100,
      megabytes: (file, field) =>
        Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(read(pid, file))?.[1] ?? 0) * 1024e-6,
    };
  });
  const from = (top) => [top, ...all.filter(({ parent }) => parent === top.pid).flatMap(from)];
  return all.filter(({ pid }) => pid === root).flatMap(from);
}
