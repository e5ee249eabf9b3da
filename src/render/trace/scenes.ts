// Writes one view into the tracer's memory, as a Scene for each stretch of the shutter's time.
import type { Vec3 } from '../../math/vec3.ts';
import type { Rect, SurfaceStyle, View } from '../../scene/frame.ts';
import { Projection } from '../../scene/projection.ts';
import type { Address } from '../raster/kernel.ts';
import { ViewSpace } from '../raster/view-space.ts';
import { type Body, bodiesOf, drawsOf, type Moment } from './bodies.ts';
import * as layout from './kernel.generated.ts';
import { writeLights } from './lamps.ts';
import { shaderRunner } from './shaders.ts';
import type { Store } from './store.ts';

/** How a view is to be seen. */
export interface Staging {
  /** In pixels. */
  readonly rect: Rect;
  /** Pixels drawn for each of the Frame's. */
  readonly scale: number;
  readonly style: SurfaceStyle;
  readonly hasBounces: boolean;
  /** The light that shows as its background does. */
  readonly behind: Vec3;
}

/** A view that is ready to be traced. */
export interface StagedView {
  readonly scenes: Address;
  readonly sceneCount: number;
  /** As the shutter opens. */
  readonly opening: Moment;
  readonly bodies: readonly Body[];
  /** There is nothing for a ray to see. */
  readonly isEmpty: boolean;
  readonly hasShaders: boolean;
  readonly blurs: boolean;
  /** Something is left to chance, beyond where in its pixel a sample lies. */
  readonly isGrainy: boolean;
}

type Lens = Omit<layout.Scene, keyof ReturnType<typeof writeLights> | 'draws' | 'drawCount'>;

function lensOf({ view: { camera }, space }: Moment, end: Moment | undefined): Lens {
  const { perspective, unit, eyeZ, lean } = space;
  const [cornerX, cornerY] = space.unproject(0, 0, perspective ? 1 : 0);
  const [near, far] = camera.clip ?? [-Infinity, Infinity];
  return {
    unit,
    perspective,
    cornerX,
    cornerY,
    pixelX: 1 / space.focalAcross,
    pixelY: 1 / space.focal,
    zoom: end ? space.focal / end.space.focal - 1 : 0,
    leanX: lean[0],
    leanY: lean[1],
    eyeZ,
    lensRadius: (camera.lens?.aperture ?? 0) / 2 / unit,
    focus: (camera.lens?.focus ?? unit) / unit,
    near: near / unit,
    far: far / unit > 1e30 ? Infinity : far / unit,
  };
}

/** More lamps than this share one shadow ray. See kernel/trace/light/direct.ts. */
const MOST_SHADOW_RAYS = 6;

function hasGrain({ lights, items }: View): boolean {
  const isSampled = lights.some((light) =>
    light.kind === 'ambient' ? light.environment : light.shadows && light.size,
  );
  const isCrowded = lights.filter(({ kind }) => kind !== 'ambient').length > MOST_SHADOW_RAYS;
  return isSampled || isCrowded || items.some(({ material }) => material.glass && material.roughness > 0.045);
}

/** `views` are one view at even steps through the shutter's time, or at just one moment. */
export function stageView(store: Store, views: readonly View[], staging: Staging): StagedView {
  const { kernel } = store;
  const { rect, scale, style, hasBounces } = staging;
  const moments = views.map((view) => ({
    view,
    projection: new Projection(view.camera, [rect[2] / scale, rect[3] / scale]),
    space: new ViewSpace(view.camera, rect),
  }));
  const stretches = moments.slice(0, Math.max(1, moments.length - 1)).map((moment, index) => {
    const next = moments.at(index + 1);
    const end = next?.space.perspective === moment.space.perspective ? next : undefined;
    const bodies = bodiesOf(moment, style, scale);
    const draws = drawsOf(store, bodies, moment, end);
    const lighting = writeLights(store, moment.view.lights, moment.space, hasBounces);
    const fields = {
      ...lensOf(moment, end),
      ...lighting,
      draws: kernel.structs(layout.Draw, draws),
      drawCount: draws.length,
    };
    return { moment, bodies, fields, hasShaders: draws.some(({ hasShader }) => hasShader) };
  });
  const scenes = kernel.structs(
    layout.Scene,
    stretches.map(({ fields }) => fields),
  );
  for (const [index, { moment, bodies, fields, hasShaders }] of stretches.entries()) {
    const scene = scenes + index * layout.Scene.bytes;
    const gathers = hasBounces || fields.environment !== 0;
    store.plant(scene);
    if (hasShaders)
      kernel.shaders.set(
        scene,
        shaderRunner(kernel, { moment, bodies, background: staging.behind, gathers, hasBounces }),
      );
  }
  const blurs = views.length > 1 || views[0].camera.lens !== undefined;
  return {
    scenes,
    sceneCount: stretches.length,
    opening: moments[0],
    bodies: stretches[0].bodies,
    isEmpty: stretches.every(({ fields }) => fields.drawCount === 0 && !fields.environment),
    hasShaders: stretches.some(({ hasShaders }) => hasShaders),
    blurs,
    isGrainy: hasBounces || blurs || hasGrain(views[0]),
  };
}
