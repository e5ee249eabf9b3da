import { Verb } from '../../geometry/geometry.ts';
import { mix } from '../../math/scalar.ts';
import type { Frame, Rect } from '../../scene/frame.ts';
import type { Affine, Pen, Polyline } from './drawing.ts';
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

/** A pixel is a 96th of an inch, as in SVG. */
const POINTS_PER_PIXEL = 0.75;
/** The size at which invisible text is set, before it is stretched over its outlines. */
const TYPE_SIZE = 10;

export interface PdfOptions extends FigureOptions {
  /** A TrueType font of wide coverage. It carries the searchable text, and is never seen. */
  readonly font: () => Promise<Uint8Array>;
}

const operation = (operator: string, numbers: readonly number[]): string =>
  `${numbers.map((value) => short(value)).join(' ')} ${operator}\n`;

function operationsOf(path: Polyline): string {
  let text = '';
  for (let at = 0; at < path.length; at += 2) text += operation(at === 0 ? 'm' : 'l', [path[at], path[at + 1]]);
  return isClosed(path) ? `${text}h\n` : text;
}

/** Diverts drawing to a transparency group. What it returns lays that on the page as a whole. */
function beginForm(document: PDFKit.PDFDocument, opacity: number): () => void {
  const { page } = document;
  const { content } = page;
  const form = document.ref({
    Type: 'XObject',
    Subtype: 'Form',
    BBox: [0, 0, page.width / POINTS_PER_PIXEL, page.height / POINTS_PER_PIXEL],
    Group: { S: 'Transparency' },
    Resources: (page as unknown as { resources: unknown }).resources,
  });
  page.content = form;
  return () => {
    form.end(undefined);
    page.content = content;
    page.xobjects[`Form${form.id}`] = form;
    document.fillOpacity(opacity).addContent(`/Form${form.id} Do`);
  };
}

class PdfCanvas implements Canvas {
  /** Set last, once there is known to be a need for the font. */
  readonly labels: { readonly text: string; readonly box: Affine }[] = [];
  private readonly document: PDFKit.PDFDocument;
  /** While a translucent group is drawn on a form of its own, what lays that on the page. */
  private finishForm: (() => void) | undefined;

  constructor(document: PDFKit.PDFDocument) {
    this.document = document;
  }

  begin({ clip, opacity, blend }: Group): void {
    const { document } = this;
    document.save();
    if (clip) document.rect(...clip).clip();
    if (blend) {
      const state = document.ref({ Type: 'ExtGState', BM: blend === 'darken' ? 'Darken' : 'Lighten' });
      state.end(undefined);
      document.page.ext_gstates[blend] = state;
      document.addContent(`/${blend} gs`);
    }
    this.finishForm = opacity < 1 ? beginForm(document, opacity) : undefined;
  }

  end(): void {
    this.finishForm?.();
    this.document.restore();
  }

  rectangle(rect: Rect, paint: CssPaint): void {
    this.filling(paint)
      .rect(...rect)
      .fill();
  }

  stroke(paths: readonly Polyline[], { color, opacity }: CssPaint, { width, dash = [], squareEnds }: Pen): void {
    this.document
      .strokeColor(color, opacity)
      .lineWidth(width)
      .lineCap(squareEnds ? 'butt' : 'round')
      .lineJoin('round')
      .addContent(
        `[${drawableDashes(dash)
          .map((length) => short(length))
          .join(' ')}] 0 d`,
      )
      .addContent(paths.map(operationsOf).join(''))
      .stroke();
  }

  dot(x: number, y: number, width: number, paint: CssPaint): void {
    const rounded = (value: number): number => Number(short(value, 2));
    this.filling(paint)
      .circle(rounded(x), rounded(y), width / 2)
      .fill();
  }

  fill(curves: Curves, paint: CssPaint, windows?: readonly Polyline[]): void {
    let text = '';
    eachCurve(curves, (verb, points, from) => {
      if (verb !== Verb.quadratic) {
        text += operation('ml c'[verb], points);
        return;
      }
      // PDF has only cubic curves, of which a quadratic one is a special case.
      const towardControl = (end: number[]): number[] => end.map((value, axis) => mix(value, points[axis], 2 / 3));
      text += operation('c', [...towardControl(from), ...towardControl(points.slice(2)), ...points.slice(2)]);
    });
    if (!text) return;
    this.document.save();
    if (windows) this.document.addContent(windows.map(operationsOf).join('')).clip();
    this.filling(paint).addContent(text).fill().restore();
  }

  label(text: string, box: Affine): void {
    this.labels.push({ text, box });
  }

  image(png: Uint8Array, [x, y, width, height]: Rect): void {
    this.document.fillOpacity(1).image(new Uint8Array(png).buffer as never, x, y, { width, height });
  }

  private filling({ color, opacity }: CssPaint): PDFKit.PDFDocument {
    return this.document.fillColor(color, opacity);
  }
}

/** The part of pdfkit's current font that sets glyphs. Its own `text` would undo our matrix before the span ends. */
interface EmbeddedFont {
  readonly id: string;
  ref(): PDFKit.PDFKitReference;
  encode(text: string): [glyphs: string[], positions: unknown];
}

/** Sets text that is not drawn. It is also given as the `actual` text, for the characters that the font lacks. */
function setLabel(document: PDFKit.PDFDocument, text: string, [a, b, c, d, e, f]: Affine): void {
  const width = document.widthOfString(text);
  if (!(width > 0) || a * d === b * c) return;
  const font = (document as unknown as { _font: EmbeddedFont })._font;
  document.page.fonts[font.id] = font.ref();
  const baseline = [a / width, b / width, -c / TYPE_SIZE, -d / TYPE_SIZE, e + 0.8 * c, f + 0.8 * d];
  document.addContent(`BT 3 Tr /${font.id} ${TYPE_SIZE} Tf ${operation('Tm', baseline)}`);
  document.markContent('Span', { actual: text }).addContent(`<${font.encode(text)[0].join('')}> Tj`);
  document.endMarkedContent().addContent('ET');
}

/** A Frame as a PDF document of one page. The same Frame gives the same bytes. */
export async function pdfOf(frame: Frame, options: PdfOptions): Promise<Uint8Array> {
  const { default: PdfDocument } = await import('pdfkit');
  const document = new PdfDocument({
    size: frame.size.map((length) => length * POINTS_PER_PIXEL),
    margin: 0,
    pdfVersion: '1.5',
    font: '',
    info: { Creator: 'Kinora', CreationDate: new Date(0) },
  });
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  document.on('data', (chunk) => chunks.push(chunk));
  const ended = new Promise((resolve, reject) => document.on('end', resolve).on('error', reject));

  const canvas = new PdfCanvas(document.scale(POINTS_PER_PIXEL));
  await paintFigure(canvas, frame, options);
  if (canvas.labels.length > 0) document.font((await options.font()) as never).fontSize(TYPE_SIZE);
  for (const { text, box } of canvas.labels) setLabel(document, text, box);
  document.end();
  await ended;
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
