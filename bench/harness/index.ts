// What a suite is written with. A suite is a program in bench/suites, run from the project's folder. In it `kinora`
// and `kinora/*` are the built package, so open films with `load`; what it imports from src/ is a copy of its own,
// which suits code that takes plain data, such as a renderer.
export { cpuSeconds, median } from './cpu.ts';
export { frameCost, kinora, runProgram, sceneFile, type Usage } from './programs.ts';
export { note, report, scratchFile } from './report.ts';
export { yardstick } from './yardstick.ts';
