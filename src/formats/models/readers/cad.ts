// STEP and IGES, meshed by OpenCascade.
import type { OcctMesh, OcctNode, OcctResult } from 'occt-import-js';
import type { Mesh } from '../../../geometry/geometry.ts';
import { KinoraError, type Problem } from '../../../math/error.ts';
import * as vec from '../../../math/vec3.ts';
import { decodeText, locationAt } from '../../text-file.ts';
import type { ModelData, Surface } from '../data.ts';
import type { ModelFile } from '../kinds.ts';
import { type Assembly, partsOfAssembly } from './assembly.ts';
import { faultInIges, faultInStep, SAVE_AGAIN } from './cad-faults.ts';

/** OpenCascade's tolerances are made for millimetres, so it works in those. A circle gets 48 sides or more. */
const MESHING = { linearUnit: 'millimeter', linearDeflection: 0.001, angularDeflection: Math.PI / 12 };
const METRES = 0.001;

function surfaceOf({ attributes, index, color, brep_faces: faces }: OcctMesh): Surface {
  const geometry: Mesh = {
    kind: 'mesh',
    positions: Float64Array.from(attributes.position.array).map((value) => value * METRES),
    normals: attributes.normal && Float32Array.from(attributes.normal.array),
    indices: Uint32Array.from(index.array),
  };
  // Pure black is what draughting programs write for their ink, and would hide the shape.
  const colors = faces.map((face) => face.color ?? color).map((rgb) => (rgb?.some(Boolean) ? rgb : undefined));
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

/** IGES names each face, with a subscript of 0 for none, so neighbours of one name are one part. */
function withFacesJoined({ name, surfaces, children }: Assembly): Assembly {
  const named = new Map<string | undefined, Assembly[]>();
  for (const child of children) {
    if (!named.has(child.name)) named.set(child.name, []);
    named.get(child.name)?.push(child);
  }
  const joined = [...named.values()].flatMap((same) =>
    same.some((one) => one.children.length > 0) ? same : { ...same[0], surfaces: same.flatMap((one) => one.surfaces) },
  );
  return { name: name?.replace(/\(0\)$/, ''), surfaces, children: joined.map(withFacesJoined) };
}

/** `faultOf` is told whether OpenCascade met with trouble. A fault is a warning if there is still something to show. */
async function meshed(
  method: 'ReadStepFile' | 'ReadIgesFile',
  { text, file }: { text: string; file: string },
  faultOf: (isTroubled: boolean) => Problem | undefined,
): Promise<ModelData> {
  const { default: start } = await import('occt-import-js');
  let hasComplained = false;
  const print = (line: string): void => {
    hasComplained ||= line.includes('ERR');
  };
  // A new instance for each file gives its memory back, and no damaged file spoils the next.
  const occt = await start({ print, printErr: print });
  let result: OcctResult | undefined;
  let cause: unknown;
  try {
    result = occt[method](new TextEncoder().encode(text), MESHING);
  } catch (thrown) {
    cause = thrown;
  }
  if (result?.success && result.meshes.some(({ index }) => index.array.length > 0)) {
    const fault = faultOf(hasComplained);
    const warnings = fault ? [{ ...fault, message: `${fault.message} Some of the model may be missing.` }] : [];
    const whole = assemblyOf(result.root, result.meshes);
    return {
      parts: partsOfAssembly(method === 'ReadIgesFile' ? withFacesJoined(whole) : whole, file),
      clips: [],
      warnings,
    };
  }
  const fault = faultOf(true);
  if (fault) throw new KinoraError(fault.message, { remedy: fault.remedy, at: fault.location, cause });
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
  return meshed('ReadStepFile', { text, file }, (isTroubled) => (isTroubled ? faultInStep(text, file) : undefined));
}

/** A line of IGES with its 80 columns kept, whether its writer counted characters or bytes. */
function inAscii(line: string): string {
  const widthOf = (character: string): number => (line.length < 80 ? new TextEncoder().encode(character).length : 1);
  return line.replace(/[^ -~]/gu, (character) => '_'.repeat(widthOf(character)));
}

export function readIges({ bytes, file }: ModelFile): Promise<ModelData> {
  const text = decodeText(bytes, file);
  if (!/^.{60,72}[SG] *0*1 *$/m.test(text.slice(0, 10_000))) {
    throw new KinoraError('This is not an IGES file: its first line has no "S" in column 73.', {
      at: { file, line: 1 },
    });
  }
  if (!/T *0*1\W*$/m.test(text.slice(-1000))) throw cutShort(text, file, 'its terminating line');
  const lines = text.split('\n').filter((line) => line.trim().length > 1);
  return meshed('ReadIgesFile', { text: `${lines.map(inAscii).join('\n')}\n`, file }, () => faultInIges(text, file));
}
