// STEP and IGES, meshed by OpenCascade.
import type { OcctMesh, OcctNode, OcctResult } from 'occt-import-js';
import type { Mesh } from '../../../geometry/geometry.ts';
import { KinoraError, type Problem, problem } from '../../../math/error.ts';
import * as vec from '../../../math/vec3.ts';
import { decodeText, locationAt } from '../../text-file.ts';
import type { ModelData, Surface } from '../data.ts';
import type { ModelFile } from '../kinds.ts';
import { type Assembly, partsOfAssembly } from './assembly.ts';

/** OpenCascade's tolerances are made for millimetres, so it works in those. A circle gets 48 sides or more. */
const MESHING = { linearUnit: 'millimeter', linearDeflection: 0.001, angularDeflection: Math.PI / 12 };
const METRES = 0.001;
const SAVE_AGAIN = 'Copy or export the file again.';

function surfaceOf({ attributes, index, color, brep_faces: faces }: OcctMesh): Surface {
  const geometry: Mesh = {
    kind: 'mesh',
    positions: Float64Array.from(attributes.position.array).map((value) => value * METRES),
    normals: attributes.normal && Float32Array.from(attributes.normal.array),
    indices: Uint32Array.from(index.array),
  };
  const colors = faces.map((face) => face.color ?? color);
  if (colors.every((other) => String(other) === String(colors[0]))) return { geometry, paint: { color: colors[0] } };
  const faceColors = new Float32Array(geometry.indices.length);
  for (const [i, { first, last }] of faces.entries()) {
    for (let triangle = first; triangle <= last; triangle++)
      vec.write(faceColors, triangle, colors[i] ?? [0.6, 0.6, 0.6]);
  }
  return { geometry: { ...geometry, faceColors }, paint: {} };
}

/** What OpenCascade calls a shape that its file did not name. */
const UNNAMED = /^(|SOLID|SHELL|FACE|COMPOUND|COMPSOLID|NONE|=>\[[\d:]+\]|Open CASCADE \w+ translator .*)$/;

function assemblyOf(node: OcctNode, meshes: readonly OcctMesh[]): Assembly {
  const nameOf = ({ name }: { name: string }): string | undefined =>
    UNNAMED.test(name.trim()) ? undefined : name.trim();
  const own = node.meshes.map((index) => meshes[index]).filter(({ index }) => index.array.length > 0);
  const isPart = (mesh: OcctMesh): boolean => nameOf(mesh) !== undefined && nameOf(mesh) !== nameOf(node);
  const solids = own.filter(isPart).map((mesh) => ({ name: nameOf(mesh), surfaces: [surfaceOf(mesh)], children: [] }));
  return {
    name: nameOf(node),
    surfaces: own.filter((mesh) => !isPart(mesh)).map(surfaceOf),
    children: [...solids, ...node.children.map((child) => assemblyOf(child, meshes))],
  };
}

/** The first complaint that OpenCascade printed about the file's syntax, with its line. */
function complaintIn(printed: readonly string[], file: string): Problem | undefined {
  for (const text of printed) {
    const [, line, reason] = /Line (\d+)\W*(.*?)[\s*]*$/.exec(text.replace(/\p{Cc}\[[\d;]*m/gu, '')) ?? [];
    // It counts the lines from 2.
    if (line) return problem(`${reason}.`, { remedy: SAVE_AGAIN, at: { file, line: Math.max(1, Number(line) - 1) } });
  }
  return undefined;
}

async function meshed(method: 'ReadStepFile' | 'ReadIgesFile', text: string, file: string): Promise<ModelData> {
  const { default: start } = await import('occt-import-js');
  const printed: string[] = [];
  const note = (line: string): void => void printed.push(line);
  // A new instance for each file gives its memory back, and no damaged file spoils the next.
  const occt = await start({ print: note, printErr: note });
  let result: OcctResult | undefined;
  let cause: unknown;
  try {
    result = occt[method](new TextEncoder().encode(text), MESHING);
  } catch (thrown) {
    cause = thrown;
  }
  const complaint = complaintIn(printed, file);
  if (result?.success && result.meshes.some(({ index }) => index.array.length > 0)) {
    const parts = partsOfAssembly(assemblyOf(result.root, result.meshes), file);
    return { parts, clips: [], warnings: complaint ? [complaint] : [] };
  }
  if (complaint) throw new KinoraError(complaint.message, { remedy: SAVE_AGAIN, at: complaint.location });
  throw new KinoraError(result?.success ? 'This file holds no surfaces.' : 'The shapes in this file cannot be read.', {
    remedy: 'Export solids or surfaces, not curves alone, and an assembly as one file.',
    at: { file },
    cause,
  });
}

function cutShort(text: string, file: string, lacks: string): KinoraError {
  const at = locationAt(text, text.trimEnd().length, file);
  return new KinoraError(`The file is cut short: it ends without ${lacks}.`, { remedy: SAVE_AGAIN, at });
}

export function readStep({ bytes, file }: ModelFile): Promise<ModelData> {
  const text = decodeText(bytes, file);
  if (!/ISO-10303-21\s*;/i.test(text.slice(0, 10_000))) {
    throw new KinoraError('This is not a STEP file: it does not start with "ISO-10303-21;".', {
      at: { file, line: 1 },
    });
  }
  if (!/END-ISO-10303-21/i.test(text)) throw cutShort(text, file, '"END-ISO-10303-21;"');
  return meshed('ReadStepFile', text, file);
}

export function readIges({ bytes, file }: ModelFile): Promise<ModelData> {
  // Its fields are counted in bytes, so each character must stay one.
  const text = decodeText(bytes, file)
    .replace(/^\n+|(?<=\n)\s*\n/g, '')
    .replace(/[^\n -~]/g, '_');
  if (!/^.{60,72}[SG] *0*1 *$/m.test(text.slice(0, 10_000))) {
    throw new KinoraError('This is not an IGES file: its first line has no "S" in column 73.', {
      at: { file, line: 1 },
    });
  }
  if (!/T *0*1\W*$/m.test(text.slice(-1000))) throw cutShort(text, file, 'its terminating line');
  return meshed('ReadIgesFile', text, file);
}
