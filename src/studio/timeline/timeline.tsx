import { Maximize, ZoomIn, ZoomOut } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../parts/button.tsx';
import { KindIcon } from '../parts/icons.tsx';
import { useSize } from '../parts/use-size.ts';
import { duration, time } from '../state/film.ts';
import { isDark } from '../state/preferences.ts';
import { hover, select, selectedKey } from '../state/selection.ts';
import { chosen } from './cues.ts';
import { dragged, TimelineGestures, zoomAbout } from './gestures.ts';
import { inView, RULER, rows, rowsWithin, Scale, zoom } from './layout.ts';
import { paint } from './paint.ts';
import { loop } from './transport.tsx';

/** The width of the tracks' names, in pixels. */
const NAMES = 176;

function Playhead({ scale }: { scale: Scale }): JSX.Element | null {
  const x = scale.x(time.value);
  return x < 0 ? null : <div class="playhead" style={{ translate: `${Math.round(NAMES + x)}px` }} />;
}

/** Says what the chosen cue is, and where a drag has taken it. */
function Reading(): JSX.Element | null {
  if (!chosen.value) return null;
  const { track, cue } = chosen.value;
  const { start, lasts } = dragged.value ?? cue;
  const seconds = (t: number): number => Number(t.toFixed(3));
  return (
    <output class="reading">{`${track.name}: ${cue.label}, at ${seconds(start)} s${lasts > 0 ? ` for ${seconds(lasts)} s` : ''}`}</output>
  );
}

function showAll(): void {
  zoom.value = undefined;
}

export function Timeline(): JSX.Element {
  const [scroller, [outer, height]] = useSize<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [scroll, setScroll] = useState(0);
  const width = Math.max(0, outer - NAMES);
  const scale = new Scale(inView.value, width);
  const shown = rowsWithin(scroll, scroll + height);
  const scene = {
    size: [width, height] as const,
    ...{ scale, scroll, rows: shown, duration: duration.value, loop: loop.value, isDark: isDark.value },
    ...{ selectedKey: selectedKey.value, chosen: chosen.value?.cue, dragged: dragged.value },
  };
  useLayoutEffect(() => paint(canvas.current as HTMLCanvasElement, scene));
  useLayoutEffect(() => {
    const row = rows.value.find(({ track }) =>
      chosen.value ? track === chosen.value.track : track.key === selectedKey.value,
    );
    if (row && (row.top < scroll || row.top + row.height > scroll + height - RULER))
      scroller.current?.scrollTo(0, row.top);
  }, [chosen.value?.track.key, selectedKey.value]);
  const gestures = new TimelineGestures(scale, scroll, () => canvas.current as HTMLElement);
  const last = rows.value.at(-1);
  return (
    <div class="timeline" ref={scroller} onScroll={({ currentTarget }) => setScroll(currentTarget.scrollTop)}>
      <div style={{ height: `${Math.max(height, RULER + (last ? last.top + last.height : 0))}px` }}>
        <div class="window" style={{ height: `${height}px` }}>
          <div class="names" style={{ width: `${NAMES}px` }} onPointerLeave={() => hover(undefined)}>
            {shown.map(({ track: { key, name, kind, owner, depth }, top, height: tall }) => (
              <button
                key={key}
                type="button"
                tabIndex={-1}
                aria-current={owner !== undefined && owner === selectedKey.value}
                style={{ top: `${RULER + top - scroll}px`, height: `${tall}px`, '--depth': depth }}
                onClick={() => select(owner)}
                onPointerEnter={() => hover(owner)}
              >
                <KindIcon kind={kind} />
                <span>{name}</span>
              </button>
            ))}
            <div class="zoom">
              <Button
                icon={ZoomOut}
                label="Zoom out"
                shortcut="Ctrl and the wheel"
                onClick={() => zoomAbout(time.value, 1.6)}
              />
              <Button
                icon={ZoomIn}
                label="Zoom in"
                shortcut="Ctrl and the wheel"
                onClick={() => zoomAbout(time.value, 1 / 1.6)}
              />
              <Button icon={Maximize} label="Show the whole film" disabled={!zoom.value} onClick={showAll} />
            </div>
          </div>
          <canvas
            ref={canvas}
            tabIndex={0}
            aria-label="Cues"
            aria-description="Up and down choose a cue. Left and right move it, and with Shift stretch it."
            data-origin={scale.x(0)}
            data-per-second={scale.perSecond}
            style={{ width: `${width}px`, height: `${height}px` }}
            onPointerDown={(event) => gestures.press(event)}
            onPointerMove={(event) => event.buttons || gestures.point(event)}
            onDblClick={(event) => gestures.open(event)}
            onWheel={(event) => gestures.wheel(event)}
            onKeyDown={(event) => gestures.key(event)}
          />
          <Playhead scale={scale} />
          <Reading />
        </div>
      </div>
    </div>
  );
}
