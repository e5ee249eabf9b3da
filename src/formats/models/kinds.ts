// The kinds of model file. A new kind is a row here and a module that exports `read`.
import { KinoraError } from '../../math/error.ts';
import type { Host } from '../../scene/host.ts';
import type { ModelData } from './data.ts';

export interface ModelFile {
  readonly bytes: Uint8Array;
  /** As the host takes it. */
  readonly path: string;
  /** What messages call it. */
  readonly file: string;
  readonly host: Host;
}

export interface ModelKind {
  readonly extensions: readonly string[];
  /** The axis that is usually up in it. */
  readonly up: 'y' | 'z';
  /** Whether the format itself says so. */
  readonly definesUp?: boolean;
  /** Whether it is by custom drawn without perspective, as a machine part is, or over a floor, as a performance is. */
  readonly shown?: 'orthographic' | 'on a floor';
  reader(): Promise<(source: ModelFile) => ModelData | Promise<ModelData>>;
}

const meshes = (): Promise<typeof import('./readers/meshes.ts')> => import('./readers/meshes.ts');
const cad = (): Promise<typeof import('./readers/cad.ts')> => import('./readers/cad.ts');

const KINDS: readonly ModelKind[] = [
  {
    extensions: ['.glb', '.gltf'],
    up: 'y',
    definesUp: true,
    reader: async () => (await import('./gltf/read.ts')).readGltf,
  },
  { extensions: ['.obj'], up: 'y', reader: async () => (await meshes()).readObjModel },
  { extensions: ['.stl'], up: 'z', reader: async () => (await meshes()).readStlModel },
  { extensions: ['.ply'], up: 'y', reader: async () => (await meshes()).readPlyModel },
  { extensions: ['.step', '.stp'], up: 'z', shown: 'orthographic', reader: async () => (await cad()).readStep },
  { extensions: ['.iges', '.igs'], up: 'z', shown: 'orthographic', reader: async () => (await cad()).readIges },
  {
    extensions: ['.bvh'],
    up: 'y',
    definesUp: true,
    shown: 'on a floor',
    reader: async () => (await import('./readers/bvh.ts')).readBvh,
  },
];

export const MODEL_EXTENSIONS: readonly string[] = KINDS.flatMap(({ extensions }) => extensions);

export function kindOf(path: string): ModelKind {
  const kind = KINDS.find(({ extensions }) => extensions.some((extension) => path.toLowerCase().endsWith(extension)));
  if (kind) return kind;
  throw new KinoraError(`${path} is not a kind of model that Kinora reads.`, {
    remedy: `A model's name ends in one of ${MODEL_EXTENSIONS.join(' ')} .rib`,
  });
}

export function readModel(path: string, host: Host): Promise<ModelData> {
  const file = host.locate(path);
  const read = async (): Promise<ModelData> => {
    const kind = kindOf(path);
    const bytes = await host.read(path);
    if (bytes.length === 0) throw new KinoraError('This file is empty.', { remedy: 'Save it again.', at: { file } });
    return (await kind.reader())({ bytes, path, file, host });
  };
  return host.once?.(`model ${file}`, read) ?? read();
}
