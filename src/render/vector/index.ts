export type { LineOptions } from './draw-frame.ts';
export type { FigureStyle } from './draw-items.ts';
export type { FigureOptions } from './figure.ts';
export { lineFrame } from './line-frame.ts';
export { type PdfOptions, pdfOf } from './pdf.ts';
export { svgOf } from './svg.ts';
