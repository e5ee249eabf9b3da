// Carries Frames between threads. What was in the last Frame is not sent again, and arrives as the very same object,
// so that back ends can go on caching by identity.
import type { Frame, Item, Light, Panorama } from '../../scene/frame.ts';

/** A typed array, or an object's small fields and the numbers of the parts that are its others. */
type Part = ArrayBufferView | { readonly fields: object; readonly parts: Readonly<Record<string, number>> };

/** A Frame in which geometry, instances, textures and panoramas are the numbers of parts. */
export interface FrameParcel {
  readonly frame: Frame;
  /** Each comes after those that it refers to. */
  readonly fresh: readonly (readonly [number, Part])[];
  readonly dropped: readonly number[];
}

function withParts(frame: Frame, swap: (part: unknown) => unknown): Frame {
  const itemOf = (item: Item): Item => {
    const { geometry, instances, material } = item;
    return {
      ...item,
      geometry: swap(geometry),
      instances: instances && swap(instances),
      material: material.texture ? { ...material, texture: swap(material.texture) } : material,
    } as Item;
  };
  const lightOf = (light: Light): Light =>
    light.kind === 'ambient' && light.environment
      ? { ...light, environment: { ...light.environment, map: swap(light.environment.map) as Panorama } }
      : light;
  const views = frame.views.map((view) => ({
    ...view,
    lights: view.lights.map(lightOf),
    items: view.items.map(itemOf),
    overlay: view.overlay.map(itemOf),
  }));
  return { ...frame, views, overlay: frame.overlay.map(itemOf) };
}

/** A view of a larger buffer would take all of that with it. */
function alone(array: ArrayBufferView): ArrayBufferView {
  return array.byteLength === array.buffer.byteLength ? array : (array as Uint8Array).slice();
}

/** Compiled shaders cannot leave their thread, and have plain stand-ins. */
function withoutShaders(frame: Frame): Frame {
  const plain = (item: Item): Item =>
    item.material.programs
      ? { ...item, material: { ...item.material, programs: undefined }, undisplaced: undefined }
      : item;
  const views = frame.views.map(({ shading, imager, ...view }) => ({
    ...view,
    lights: view.lights.map(({ shader, ...light }) => light),
    items: view.items.map(plain),
    overlay: view.overlay.map(plain),
  }));
  return { ...frame, views, overlay: frame.overlay.map(plain) };
}

export class FrameSender {
  #sent = new Map<object, number>();
  #count = 0;

  /** Every parcel must be given to the receiver, in order. */
  wrap(frame: Frame): FrameParcel {
    const kept = new Map<object, number>();
    const fresh: [number, Part][] = [];
    const partOf = (whole: object): Part => {
      if (ArrayBuffer.isView(whole)) return alone(whole);
      const entries = Object.entries(whole);
      const arrays = entries.filter(([, field]) => ArrayBuffer.isView(field));
      return {
        fields: Object.fromEntries(entries.filter(([, field]) => !ArrayBuffer.isView(field))),
        parts: Object.fromEntries(arrays.map(([key, array]) => [key, numberOf(array)])),
      };
    };
    const numberOf = (whole: object): number => {
      let number = kept.get(whole);
      if (number !== undefined) return number;
      number = this.#sent.get(whole);
      if (number === undefined) {
        number = ++this.#count;
        fresh.push([number, partOf(whole)]);
      } else if (!ArrayBuffer.isView(whole)) {
        for (const field of Object.values(whole)) if (ArrayBuffer.isView(field)) numberOf(field);
      }
      kept.set(whole, number);
      return number;
    };
    const light = withParts(withoutShaders(frame), (part) => numberOf(part as object));
    const dropped = [...this.#sent].filter(([part]) => !kept.has(part)).map(([, number]) => number);
    this.#sent = kept;
    return { frame: light, fresh, dropped };
  }
}

export class FrameReceiver {
  readonly #parts = new Map<number, object>();

  unwrap({ frame, fresh, dropped }: FrameParcel): Frame {
    const known = this.#parts;
    for (const number of dropped) known.delete(number);
    for (const [number, part] of fresh) {
      if (ArrayBuffer.isView(part)) known.set(number, part);
      else {
        const arrays = Object.entries(part.parts).map(([key, it]) => [key, known.get(it)]);
        known.set(number, { ...part.fields, ...Object.fromEntries(arrays) });
      }
    }
    return withParts(frame, (number) => known.get(number as number));
  }
}
