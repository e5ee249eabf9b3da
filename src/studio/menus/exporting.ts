import { KinoraError } from '../../math/error.ts';
import type { ExportNews, ExportRequest } from '../shared/protocol.ts';
import { request } from '../state/answers.ts';
import { documents } from '../state/documents.ts';
import { Offline } from '../state/socket.ts';

export type ExportResult = Extract<ExportNews, { result: unknown }>['result'];

/** Has the server export, once all is saved. Aborting `signal` cancels it, and leaves no file. */
export async function runExport(
  asked: ExportRequest,
  signal: AbortSignal,
  onProgress: (done: number, total: number) => void,
): Promise<ExportResult> {
  await documents.save();
  const { body } = await request('export', {}, { method: 'POST', body: JSON.stringify(asked), signal });
  const reader = (body as ReadableStream<BufferSource>).pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() as string;
    for (const news of lines.map((line): ExportNews => JSON.parse(line))) {
      if ('result' in news) return news.result;
      if ('problem' in news) throw new KinoraError(news.problem.message, { remedy: news.problem.remedy });
      onProgress(news.done, news.total);
    }
  }
  throw new Offline();
}
