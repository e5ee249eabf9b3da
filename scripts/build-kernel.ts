// Compiles each kernel into a TypeScript module that holds its WebAssembly and writers for the structs of its layout.ts.
import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SCRIPT = fileURLToPath(import.meta.url);
const KERNEL = fileURLToPath(new URL('../kernel/', import.meta.url));
const CACHE = fileURLToPath(new URL('../node_modules/.cache/kinora-kernel/', import.meta.url));

/** Each has an index.ts and a layout.ts in its `folder` of kernel/, and may import any of its `sources`. */
const MODULES = [
  { renderer: 'raster', folder: '', sources: /^(?!trace\/)/ },
  { renderer: 'trace', folder: 'trace/', sources: /^(trace\/|core\/|layout|shading\/mipmaps)/ },
];

/** 2 GiB, so that every address is a positive 32-bit integer. */
const MOST_PAGES = 32768;
const FLAGS = `-O3 --noAssert --debug --enable simd --disableWarning 112 --disableWarning 201 --runtime minimal --use abort= --maximumMemory ${MOST_PAGES}`;

/** The bytes of each type that a shared struct may hold, and the DataView method that writes it. */
const FIELD_TYPES: Record<string, readonly [bytes: number, setter: string]> = {
  bool: [1, 'setUint8'],
  i32: [4, 'setInt32'],
  u32: [4, 'setUint32'],
  usize: [4, 'setUint32'],
  f32: [4, 'setFloat32'],
  f64: [8, 'setFloat64'],
};

const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

/** A writer for a struct. As in AssemblyScript, each field starts on a multiple of its own size. */
function writerFor(name: string, body: string): string {
  const members: string[] = [];
  const writes: string[] = [];
  let offset = 0;
  for (const [, field, type, isKernels] of body.matchAll(/^ {2}(\w+): (\w+)( = .+)?;$/gm)) {
    const [bytes, setter] = FIELD_TYPES[type];
    offset = roundUp(offset, bytes);
    if (!isKernels) {
      members.push(`${field}: ${type === 'bool' ? 'boolean' : 'number'}`);
      writes.push(`view.${setter}(at + ${offset}, ${type === 'bool' ? `+fields.${field}` : `fields.${field}, true`});`);
    }
    offset += bytes;
  }
  return `export interface ${name} { ${members.join('; ')} }
export const ${name} = {
  bytes: ${roundUp(offset, 16)},
  write(view: DataView, at: number, fields: ${name}): void { ${writes.join(' ')} },
};`;
}

function bindingsFor(layout: string): string[] {
  const constants = [...layout.matchAll(/^export const (\w+): \w+ = (.+);$/gm)];
  const structs = [...layout.matchAll(/^export class (\w+) \{$([^}]+)^\}/gm)];
  return [
    ...constants.map(([, name, value]) => `export const ${name} = ${value};`),
    ...structs.map(([, name, body]) => writerFor(name, body)),
  ];
}

/** The kernel is written as plain TypeScript, so that the linter can read it. AssemblyScript differs in two ways. */
function toAssemblyScript(source: string): string {
  return source
    .replaceAll(/@inline\s+\*\//g, '*/ @inline')
    .replaceAll(/^import [^;]+;/gm, (statement) => statement.replaceAll(/\btype /g, ''));
}

async function compile(entry: string, sources: ReadonlyMap<string, string>): Promise<Uint8Array> {
  const { default: asc } = await import('assemblyscript/asc');
  let binary: Uint8Array | undefined;
  const { error, stderr } = await asc.main([entry, '-o', 'kernel.wasm', ...FLAGS.split(' ')], {
    readFile: (name) => (sources.has(name) ? toAssemblyScript(sources.get(name) as string) : null),
    writeFile: (_, contents) => {
      if (typeof contents !== 'string') binary = contents;
    },
    listFiles: () => [],
  });
  if (error || !binary) throw new Error(`The kernel did not compile.\n${stderr.toString()}`);
  return binary;
}

async function readSources(): Promise<Map<string, string>> {
  const names = (await readdir(KERNEL, { recursive: true })).filter((name) => name.endsWith('.ts')).sort();
  const sources = new Map<string, string>();
  for (const name of names) {
    sources.set(name.replaceAll('\\', '/'), (await readFile(join(KERNEL, name), 'utf8')).replaceAll('\r', ''));
  }
  return sources;
}

async function writeWhole(path: string, text: string): Promise<void> {
  await writeFile(`${path}.${process.pid}`, text);
  await rename(`${path}.${process.pid}`, path);
}

async function buildModule(renderer: string, folder: string, sources: ReadonlyMap<string, string>): Promise<void> {
  const output = fileURLToPath(new URL(`../src/render/${renderer}/kernel.generated.ts`, import.meta.url));
  const hash = createHash('sha256')
    .update(JSON.stringify([...sources]))
    .update(await readFile(SCRIPT));
  const name = hash.digest('hex');
  const heading = `// Generated from kernel/ by scripts/${basename(SCRIPT)}: ${name}`;
  if ((await readFile(output, 'utf8').catch(() => '')).startsWith(heading)) return;

  // Compiling takes a while, so going back to an earlier commit finds its kernel in the cache.
  let wasm = await readFile(join(CACHE, name), 'utf8').catch(() => undefined);
  if (!wasm) {
    wasm = Buffer.from(await compile(`${folder}index.ts`, sources)).toString('base64');
    await mkdir(CACHE, { recursive: true });
    await writeWhole(join(CACHE, name), wasm);
  }
  const bindings = bindingsFor(sources.get(`${folder}layout.ts`) as string);
  await writeWhole(output, [heading, ...bindings, `export const WASM: string = '${wasm}';`, ''].join('\n'));
}

/** Compiles each kernel, unless what was last built came from the same sources. */
export async function buildKernel(): Promise<void> {
  const all = [...(await readSources())];
  for (const { renderer, folder, sources } of MODULES) {
    await buildModule(renderer, folder, new Map(all.filter(([name]) => sources.test(name))));
  }
}

if (process.argv[1] === SCRIPT) await buildKernel();
