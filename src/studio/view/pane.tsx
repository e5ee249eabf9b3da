// One picture of the film, with what is drawn over it and what a pointer does in it.
import { useComputed, useSignalEffect } from '@preact/signals';
import { Video } from 'lucide-preact';
import type { FunctionComponent, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { connectInput } from '../../player/viewport/film-input.ts';
import { Viewport } from '../../player/viewport/viewport.ts';
import type { Frame, Item, Size } from '../../scene/frame.ts';
import { PathHandles } from '../curves/path-handles.tsx';
import { Button } from '../parts/button.tsx';
import { useSize } from '../parts/use-size.ts';
import { through } from '../shared/main-view.ts';
import { call, frame, hasShaders, playback, survey } from '../state/film.ts';
import { complain } from '../state/notices.ts';
import { entries, hover, hoveredKey } from '../state/selection.ts';
import { Pointers, showPointer } from '../together/pointers.tsx';
import type { Print } from '../worker/darkroom.ts';
import { flightLens } from './flight.ts';
import { withGrid } from './grid.ts';
import { Handles } from './handles.tsx';
import { cameraOf } from './lens.ts';
import { PaneGestures } from './pane-gestures.ts';
import { collidingParts, Reaches, withCollisions } from './reach.tsx';
import { Sight } from './sight.ts';
import { hasGrid, look, mainPane, type Pane, panes, tool } from './views.ts';

/** What is drawn over each picture, the lowest first. */
const OVERLAYS: readonly FunctionComponent<{ sight: Sight }>[] = [Handles, PathHandles, Reaches, Pointers];

function highlightOf(key: string | undefined): ((item: Item) => boolean) | undefined {
  const id = entries.value.get(key ?? '')?.id;
  return id ? (item) => item.id.startsWith(`${id}:`) || item.id.startsWith(`${id}.`) : undefined;
}

function fitted([width, height]: Size, room: Size): Size {
  const scale = Math.min(room[0] / width, room[1] / height);
  return [Math.round(width * scale), Math.round(height * scale)];
}

export function PaneView({ pane }: { pane: Pane }): JSX.Element {
  const [outer, room] = useSize<HTMLDivElement>();
  const picture = useRef<HTMLDivElement>(null);
  const viewport = useMemo(() => new Viewport(), []);
  const lens = useComputed(() => (pane === mainPane && flightLens.value) || pane.lens.value);
  const camera = useComputed(() => lens.value && cameraOf(lens.value));
  const seen = useComputed((): Frame | undefined => frame.value && through(frame.value, camera.value));
  useLayoutEffect(() => {
    const element = picture.current as HTMLElement;
    element.prepend(viewport.element);
    viewport.on('problem', ({ message }) => complain(message));
    viewport.on('drawn', () => element.dispatchEvent(new Event('drawn', { bubbles: true })));
    if (pane === mainPane) connectInput(viewport, playback, { keysFrom: element, isOn: () => tool.peek() === 'touch' });
    return () => viewport.close();
  }, []);
  useSignalEffect(() => seen.value && viewport.show(seen.value));
  useSignalEffect(() => {
    const own = hasGrid.value && !flightLens.value && look.value.style !== 'lines' ? pane.lens.value : undefined;
    const parts = collidingParts.value;
    const decorate = (shown: Frame): Frame => {
      const painted = parts === '' ? shown : withCollisions(shown, parts);
      return own ? withGrid(painted, own, pane.isFixed ?? false) : painted;
    };
    viewport.set({ look: look.value, highlight: highlightOf(hoveredKey.value), decorate });
  });
  useSignalEffect(() => {
    const paint = async (time: number, size: Size): Promise<Uint8Array> =>
      ((await call('picture', { time, size, camera: camera.peek(), look: look.peek() })) as Print).pixels;
    viewport.set({ paint: hasShaders.value ? paint : undefined });
  });
  const size = fitted(seen.value?.size ?? [16, 9], room);
  const sight = seen.value && new Sight(seen.value, size, () => picture.current as Element);
  const gestures = sight && new PaneGestures(pane, viewport, sight, size);
  const giveBack = (): void => {
    pane.lens.value = undefined;
  };
  const isPair = /side-by-side|over-under/.test(look.value.stereo ?? '');
  return (
    <div class="pane" ref={outer}>
      <div
        class="picture"
        ref={picture}
        role="application"
        aria-label={pane.name}
        aria-description="Drag to look around, or use the arrow keys with Shift. Plus and minus zoom."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys.
        tabIndex={0}
        style={{ width: `${size[0]}px`, height: `${size[1]}px` }}
        onPointerDown={(event) => gestures?.press(event)}
        onPointerMove={(event) => gestures?.point(event)}
        onPointerMoveCapture={(event) => showPointer(event, viewport, sight)}
        onPointerLeave={() => {
          hover(undefined);
          showPointer();
        }}
        onWheel={(event) => gestures?.wheel(event)}
        onKeyDown={(event) => gestures?.key(event)}
        onContextMenu={(event) => event.preventDefault()}
      >
        <svg class="overlay" aria-hidden="true">
          {sight && !isPair && OVERLAYS.map((Overlay) => <Overlay key={Overlay} sight={sight} />)}
        </svg>
        {(pane.isFixed || (panes.value.length > 1 && !pane.lens.value)) && (
          <span class="pane-name">{pane.isFixed ? pane.name : 'The film’s camera'}</span>
        )}
        {!pane.isFixed && pane.lens.value && survey.value.entries.length > 0 && (
          <Button
            class="free-view"
            icon={Video}
            label="Exports use the film’s camera, and not this free view"
            shortcut="C"
            onClick={giveBack}
          >
            Back to the film’s camera
          </Button>
        )}
      </div>
    </div>
  );
}
