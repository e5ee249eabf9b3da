import { escaped } from '../../math/words.ts';
import type { Frame, Rect } from '../../scene/frame.ts';
import type { Affine, Pen, Polyline, Strokes } from './drawing.ts';
import {
  type Canvas,
  type CssPaint,
  type Curves,
  drawableDashes,
  eachCurve,
  type FigureOptions,
  type Group,
  paintFigure,
  short,
} from './figure.ts';
import { isClosed } from './paths.ts';

type Attributes = Readonly<Record<string, string | number | undefined>>;

function opening(name: string, attributes: Attributes): string {
  let text = `<${name}`;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) text += ` ${key}="${typeof value === 'number' ? short(value) : escaped(value)}"`;
  }
  return text;
}

const element = (name: string, attributes: Attributes): string => `${opening(name, attributes)}/>`;
const unlessOpaque = (opacity: number): number | undefined => (opacity < 1 ? opacity : undefined);
const filled = ({ color, opacity }: CssPaint): Attributes => ({ fill: color, 'fill-opacity': unlessOpaque(opacity) });
const placed = ([x, y, width, height]: Rect): Attributes => ({ x, y, width, height });
const spaced = (numbers: readonly number[]): string => numbers.map((value) => short(value)).join(' ');

function pathData(path: Polyline): string {
  const end = isClosed(path) ? path.length - 2 : path.length;
  let data = '';
  for (let at = 0; at < end; at += 2) data += `${at === 0 ? 'M' : 'L'}${short(path[at])} ${short(path[at + 1])}`;
  return isClosed(path) ? `${data}Z` : data;
}

function base64(bytes: Uint8Array): string {
  const CHUNK = 3 * 4096;
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK) text += btoa(String.fromCharCode(...bytes.subarray(at, at + CHUNK)));
  return text;
}

class SvgCanvas implements Canvas {
  readonly lines: string[] = [];

  begin({ clip, opacity, blend }: Group): void {
    const clipPath = clip && this.clipTo(element('rect', placed(clip)));
    const style = blend && `mix-blend-mode:${blend}`;
    this.lines.push(`${opening('g', { 'clip-path': clipPath, opacity: unlessOpaque(opacity), style })}>`);
  }

  end(): void {
    this.lines.push('</g>');
  }

  rectangle(rect: Rect, paint: CssPaint): void {
    this.lines.push(element('rect', { ...placed(rect), ...filled(paint) }));
  }

  stroke(paths: readonly Polyline[], { color, opacity }: CssPaint, pen: Pen & Pick<Strokes, 'role'>): void {
    const style = {
      class: pen.role,
      fill: 'none',
      stroke: color,
      'stroke-width': pen.width,
      'stroke-linecap': pen.squareEnds ? 'butt' : 'round',
      'stroke-linejoin': 'round',
      'stroke-dasharray': pen.dash && spaced(drawableDashes(pen.dash)),
    };
    // Translucent paths share an element, so that they do not darken where they cross, and need no layer.
    if (opacity < 1) {
      const d = paths.map(pathData).join('');
      this.lines.push(element('path', { ...style, 'stroke-opacity': opacity, d }));
      return;
    }
    this.lines.push(`${opening('g', style)}>`);
    for (const path of paths) this.lines.push(element('path', { d: pathData(path) }));
    this.end();
  }

  dot(x: number, y: number, width: number, paint: CssPaint): void {
    this.lines.push(element('circle', { cx: x, cy: y, r: width / 2, ...filled(paint) }));
  }

  fill(curves: Curves, paint: CssPaint, windows?: readonly Polyline[]): void {
    let d = '';
    eachCurve(curves, (verb, points) => {
      d += `${verb === 0 && d ? 'Z' : ''}${'MLQC'[verb]}${spaced(points)}`;
    });
    const clipPath =
      windows && this.clipTo(element('path', { d: windows.map((window) => `${pathData(window)}Z`).join('') }));
    if (d) this.lines.push(element('path', { ...filled(paint), 'clip-path': clipPath, d: `${d}Z` }));
  }

  label(text: string, [a, b, c, d, e, f]: Affine): void {
    const [width, height] = [Math.hypot(a, b), Math.hypot(c, d)];
    if (!(width > 0 && height > 0)) return;
    const attributes = {
      transform: `matrix(${spaced([a / width, b / width, c / height, d / height, e, f])})`,
      y: 0.8 * height,
      'font-family': 'sans-serif',
      'font-size': height,
      textLength: width,
      lengthAdjust: 'spacingAndGlyphs',
      'fill-opacity': 0,
      'xml:space': 'preserve',
    };
    this.lines.push(`${opening('text', attributes)}>${escaped(text)}</text>`);
  }

  image(png: Uint8Array, rect: Rect): void {
    this.lines.push(`${opening('image', placed(rect))} xlink:href="data:image/png;base64,${base64(png)}"/>`);
  }

  private clipTo(shape: string): string {
    const id = `clip${this.lines.length}`;
    this.lines.push(`<clipPath id="${id}">${shape}</clipPath>`);
    return `url(#${id})`;
  }
}

/** A Frame as an SVG document, of which one unit is one pixel. */
export async function svgOf(frame: Frame, options: FigureOptions): Promise<string> {
  const canvas = new SvgCanvas();
  await paintFigure(canvas, frame, options);
  const [width, height] = frame.size;
  const root = opening('svg', {
    xmlns: 'http://www.w3.org/2000/svg',
    'xmlns:xlink': 'http://www.w3.org/1999/xlink',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root}>\n${canvas.lines.join('\n')}\n</svg>\n`;
}
