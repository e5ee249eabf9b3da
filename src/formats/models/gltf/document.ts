// From a checked file to glTF-Transform's Document, with Draco and meshopt undone and the pictures decoded.
import { type Document, GLB_BUFFER, type GLTF, Logger, type Texture, WebIO } from '@gltf-transform/core';
import * as extensions from '@gltf-transform/extensions';
import { KinoraError } from '../../../math/error.ts';
import type { Image } from '../../../scene/frame.ts';
import type { ModelFile } from '../kinds.ts';
import type { Neighbours } from '../neighbours.ts';
import { checkSizes, checkStructure, DRACO, MESHOPT } from './check.ts';
import { bytesOf, damaged, openContainer } from './container.ts';
import { checkLayout } from './layout.ts';

const EXTENSIONS = [
  extensions.EXTMeshGPUInstancing,
  extensions.EXTMeshoptCompression,
  extensions.EXTTextureAVIF,
  extensions.EXTTextureWebP,
  extensions.KHRDracoMeshCompression,
  extensions.KHRLightsPunctual,
  extensions.KHRMaterialsEmissiveStrength,
  extensions.KHRMaterialsPBRSpecularGlossiness,
  extensions.KHRMaterialsTransmission,
  extensions.KHRMaterialsUnlit,
  extensions.KHRMeshQuantization,
  extensions.KHRTextureBasisu,
  extensions.KHRTextureTransform,
];

export interface OpenGltf {
  readonly document: Document;
  /** A texture's picture, decoded once, or nothing if it is missing or damaged. */
  imageOf(texture: Texture | null): Promise<Image | undefined>;
}

async function decodersFor({ extensionsUsed = [] }: GLTF.IGLTF): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  if (extensionsUsed.includes(DRACO))
    decoders['draco3d.decoder'] = await (await import('draco3dgltf')).default.createDecoderModule();
  if (extensionsUsed.includes(MESHOPT)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    decoders['meshopt.decoder'] = MeshoptDecoder;
  }
  return decoders;
}

/** An unknown extension of materials only changes the shading. Without any other, the model would be wrong. */
function checkExtensions({ extensionsRequired = [] }: GLTF.IGLTF, file: string): void {
  const isKnown = (name: string): boolean => EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name);
  const unknown = extensionsRequired.find((name) => !isKnown(name) && !/^[A-Z]+_materials_/.test(name));
  if (unknown === undefined) return;
  throw new KinoraError(`This file needs the extension ${unknown}, which Kinora does not read.`, {
    remedy: 'Export it without that.',
    at: { file },
  });
}

export async function openGltf(source: ModelFile, neighbours: Neighbours): Promise<OpenGltf> {
  const { file, path, host } = source;
  const container = openContainer(source);
  const { json, binary } = container;
  checkLayout(json, file);
  checkExtensions(json, file);
  checkStructure(json, file);
  const buffers: (Uint8Array | undefined)[] = [];
  for (const { uri } of json.buffers ?? []) {
    buffers.push(uri ? await bytesOf('buffer', uri, source, neighbours) : buffers.length === 0 ? binary : undefined);
  }
  checkSizes(container, buffers, file);
  // The library is given every buffer, and no URI of the file's own, so that it fetches nothing.
  const resources = Object.fromEntries(
    [GLB_BUFFER, 'image', ...buffers.keys()].map((key) => [key, buffers[key as number] ?? new Uint8Array()]),
  );
  // A texture need not have a picture, but the library expects one, and lists that may be absent.
  const images = [...(json.images ?? []), {}];
  const prepared: GLTF.IGLTF = {
    nodes: [],
    ...json,
    textures: json.textures?.map((texture) => ({ source: images.length - 1, ...texture })),
    asset: { version: '2.0' },
    extensionsRequired: [],
    buffers: json.buffers?.map((buffer, index) => ({ ...buffer, uri: String(index) })),
    images: images.map((image) =>
      image.bufferView === undefined ? { uri: 'image' } : { bufferView: image.bufferView },
    ),
  };
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
  const document = await io
    .registerDependencies(await decodersFor(json))
    .readJSON({ json: prepared, resources: resources as Record<string, Uint8Array<ArrayBuffer>> });
  const textures = document.getRoot().listTextures();
  const decoded = new Map<Texture, Promise<Image | undefined>>();
  const decode = async (texture: Texture): Promise<Image> => {
    const index = textures.indexOf(texture);
    const { uri, bufferView } = images[index];
    const bytes =
      bufferView === undefined && uri ? await bytesOf('texture', uri, source, neighbours) : texture.getImage();
    if (!bytes?.length)
      throw damaged(index === images.length - 1 ? 'A texture has no picture.' : `images[${index}] is empty.`, file);
    return host.decodeImage(bytes, `${path} (images[${index}])`);
  };
  return {
    document,
    async imageOf(texture): Promise<Image | undefined> {
      if (texture && !decoded.has(texture))
        decoded.set(
          texture,
          neighbours.optional(path, () => decode(texture)),
        );
      return texture ? decoded.get(texture) : undefined;
    },
  };
}
