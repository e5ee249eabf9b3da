// Draws the ruler and the cues. A canvas does that as quickly for thousands as for one.
import type { Size } from '../../scene/frame.ts';
import { roundStep, snapped } from '../parts/drag.ts';
import type { Cue } from '../shared/survey.ts';
import { LANE, PADDING, type Row, RULER, type Scale } from './layout.ts';

const PALETTES = {
  dark: {
    line: '#ffffff0d',
    dim: '#8b93a3',
    beyond: '#00000040',
    row: '#7c97ff14',
    loop: '#7c97ff',
    ring: '#ffffff',
    edge: '#171a20',
    words: '#0d1017',
    change: '#7c97ff',
    entrance: '#4fd1a5',
    action: '#f5b35c',
    run: '#c792ff',
  },
  light: {
    line: '#0000000f',
    dim: '#626b7c',
    beyond: '#1b24400d',
    row: '#3d5fe810',
    loop: '#3d5fe8',
    ring: '#161a23',
    edge: '#ffffff',
    words: '#ffffff',
    change: '#4b6cf0',
    entrance: '#0f9670',
    action: '#c9720a',
    run: '#9255dd',
  },
};

type Palette = typeof PALETTES.dark;

export interface Scene {
  readonly size: Size;
  readonly scale: Scale;
  readonly scroll: number;
  readonly rows: readonly Row[];
  readonly duration: number;
  readonly loop: readonly [number, number] | undefined;
  readonly isDark: boolean;
  readonly selectedKey: string | undefined;
  readonly chosen: Cue | undefined;
  /** A cue that is being dragged, and where it has got to. */
  readonly dragged: { readonly cue: Cue; readonly start: number; readonly lasts: number } | undefined;
}

function paintRuler(
  pen: CanvasRenderingContext2D,
  { size: [width, height], scale, duration, loop }: Scene,
  palette: Palette,
): void {
  const step = roundStep(64 / scale.perSecond);
  for (let i = Math.ceil(Math.max(0, scale.t(0)) / step); scale.x(i * step) < width; i++) {
    const x = Math.round(scale.x(i * step));
    pen.fillStyle = palette.line;
    pen.fillRect(x, RULER, 1, height);
    pen.fillStyle = palette.dim;
    pen.fillRect(x, RULER - 6, 1, 6);
    pen.fillText(`${snapped(i * step, step)} s`, x + 5, RULER - 10);
  }
  pen.fillStyle = palette.line;
  pen.fillRect(0, RULER - 1, width, 1);
  const [first, last] = (loop ?? [0, duration]).map((t) => Math.round(scale.x(t)));
  pen.fillStyle = palette.beyond;
  pen.fillRect(0, RULER, Math.max(0, first), height);
  pen.fillRect(last, RULER, Math.max(0, width - last), height);
  if (!loop) return;
  pen.fillStyle = palette.loop;
  pen.fillRect(first, 0, last - first, 3);
  pen.beginPath();
  for (const x of [first, last]) pen.roundRect(x - 3, 0, 6, 14, [0, 0, 3, 3]);
  pen.fill();
}

/** `middle` is the height of its lane. */
function paintCue(pen: CanvasRenderingContext2D, cue: Cue, middle: number, scene: Scene, palette: Palette): void {
  const { scale, dragged, chosen, size } = scene;
  const { start, lasts } = dragged?.cue === cue ? dragged : cue;
  const [left, right] = [Math.max(-8, scale.x(start)), Math.min(size[0] + 8, scale.x(start + lasts))];
  if (right <= -8 || left >= size[0] + 8) return;
  const width = Math.max(2, right - left - 1);
  pen.fillStyle = palette[cue.kind];
  if (lasts > 0 && width < 8 && cue !== chosen) {
    pen.fillRect(left, middle - 8, width, 16);
    return;
  }
  pen.beginPath();
  if (lasts > 0) pen.roundRect(left, middle - 8, width, 16, 4);
  else {
    for (const [x, y] of [
      [0, -7],
      [7, 0],
      [0, 7],
      [-7, 0],
    ])
      pen.lineTo(left + x, middle + y);
    pen.closePath();
  }
  pen.fill();
  pen.strokeStyle = cue === chosen ? palette.ring : palette.edge;
  if (cue === chosen || lasts === 0) pen.stroke();
  const letters = Math.floor((width - 16) / 6.2);
  if (lasts === 0 || letters < 3) return;
  pen.fillStyle = palette.words;
  pen.fillText(
    cue.label.length > letters ? `${cue.label.slice(0, letters - 1)}…` : cue.label,
    Math.max(0, left) + 11,
    middle + 0.5,
    width - 14,
  );
}

export function paint(canvas: HTMLCanvasElement, scene: Scene): void {
  const { size, scroll, rows, selectedKey } = scene;
  const [width, height] = size.map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const palette = PALETTES[scene.isDark ? 'dark' : 'light'];
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { font: '11px Inter, system-ui, sans-serif', textBaseline: 'middle', lineWidth: 1.5 });
  paintRuler(pen, scene, palette);
  pen.beginPath();
  pen.rect(0, RULER, ...size);
  pen.clip();
  pen.translate(0, RULER - scroll);
  for (const { track, top, height: tall, lanes } of rows) {
    pen.fillStyle = palette.row;
    if (selectedKey !== undefined && track.owner === selectedKey) pen.fillRect(0, top, size[0], tall);
    pen.fillStyle = palette.line;
    pen.fillRect(0, top + tall - 1, size[0], 1);
    for (const isMark of [false, true]) {
      for (const [i, cue] of track.cues.entries()) {
        if ((cue.lasts === 0) === isMark) paintCue(pen, cue, top + PADDING + (lanes[i] + 0.5) * LANE, scene, palette);
      }
    }
  }
}
