import type { Color } from '../math/color.ts';
import type { Backdrop, Camera, Frame, Item, Light, View } from './frame.ts';
import { automaticLights } from './frame-defaults.ts';
import { withTouches } from './input/highlight.ts';
import { withLanternsOpen } from './lanterns.ts';
import { drawSpace, surroundingsOf } from './measure.ts';
import { Pinboard, stackInOrder } from './overlay.ts';
import type { Surroundings } from './pen.ts';
import type { Production } from './production.ts';
import { Projection } from './projection.ts';
import { withShading } from './shaded-view.ts';
import type { Sheet } from './sheet.ts';
import { cameraOf } from './shot.ts';
import type { Space } from './space.ts';

const NO_BACKDROP: Backdrop = { color: [0, 0, 0], opacity: 0 };

function backdropOf(color: Color | undefined): Backdrop {
  return color ? { color: color.toLinear(), opacity: color.alpha } : NO_BACKDROP;
}

/** A film's own lights, or else automatic ones, of which the key casts shadows where there is a floor for them. */
function lightsOf({ lights, kinds }: Sheet, camera: Camera): readonly Light[] {
  if (lights.length > 0) return lights;
  const [key, ...others] = automaticLights(camera.matrix);
  return [{ ...key, shadows: kinds.has('plane') || kinds.has('shadowPlane') } as Light, ...others];
}

/** `frameOverlay` takes what the take's own film pins to the main view, which stays above all other views. */
function drawView(space: Space, t: number, frameOverlay: Item[]): View {
  const overlay: Item[] = [];
  const { pointers } = space.run.production.desk;
  const board = new Pinboard();
  const pin: Surroundings['pin'] = (placed, localTime, from) => {
    const isAboveAll = !space.parent && !placed.run.parent;
    (isAboveAll ? frameOverlay : overlay).push(...board.place(placed, localTime, from).items());
  };
  const surroundings = { ...surroundingsOf(space, t), pin };
  const sheet = drawSpace(space, t, surroundings);
  const camera = cameraOf(space, t);
  sheet.develop(new Projection(camera, surroundings.size));
  const { background, ...placing } = space.valuesAt(t);
  const view: View = {
    id: space.id,
    ...placing,
    background: space.parent ? backdropOf(background) : NO_BACKDROP,
    camera,
    lights: lightsOf(sheet, camera),
    items: withTouches(
      withLanternsOpen(sheet.items, sheet.lights).filter((item) => item.material.opacity > 0),
      pointers,
    ),
    overlay: withTouches(stackInOrder(overlay), pointers),
    ...(sheet.imager && { imager: sheet.imager }),
  };
  return withShading(view, surroundings.size, space.run.timeline.score);
}

export function drawFrame(production: Production, t: number, transparent: boolean): Frame {
  const overlay: Item[] = [];
  const [main] = production.spaces;
  const shown = production.spaces.filter((space) => space.isShown(t) && space.valuesAt(t).opacity > 0);
  const views = shown.map((space) => drawView(space, t, overlay));
  const background = backdropOf(main.valuesAt(t).background ?? production.background);
  return {
    time: t,
    size: production.size,
    shutter: main.run.film.options.shutter,
    background: transparent ? { ...background, opacity: 0 } : background,
    views,
    overlay: withTouches(stackInOrder(overlay), production.desk.pointers),
  };
}
