// Opens the reel that an exported page holds.
import { unpack } from '../../jobs/page/pack.ts';
import { type Answer, type Ask, keyOfQuestion } from '../../jobs/page/questions.ts';
import { type Encoded, REEL_TYPE, REEL_VERSION, type Reel, swapped } from '../../jobs/page/reel.ts';
import type { Image } from '../../scene/frame.ts';
import type { Recording } from '../../scene/host.ts';
import { errorOf } from './channel.ts';
import { Session } from './session.ts';

/** The reel in a document, or in an element. `name` is what messages call it. */
export async function reelWithin(holder: ParentNode, name: string): Promise<Reel> {
  const script = holder.querySelector<HTMLElement>(`script[type="${REEL_TYPE}"]`);
  const remedy = 'Make it with: kinora render FILM -o page.html';
  if (!script) throw errorOf({ message: `${name} holds no film.`, remedy });
  if (Number(script.dataset.version) > REEL_VERSION) {
    throw errorOf({ message: `${name} was made by a newer Kinora.`, remedy: 'Update kinora/player.' });
  }
  try {
    const text = atob(script.textContent ?? '');
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    const inflated = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')));
    return unpack(new Uint8Array(await inflated.arrayBuffer())) as Reel;
  } catch {
    throw errorOf({ message: `The film in ${name} is damaged or cut short.`, remedy });
  }
}

/** The reel of the exported page at an address. */
export async function reelAt(address: string): Promise<Reel> {
  const response = await fetch(address).catch(() => undefined);
  if (response?.ok) return reelWithin(new DOMParser().parseFromString(await response.text(), 'text/html'), address);
  const remedy =
    location.protocol === 'file:' ? 'A page on disk cannot read other files. Serve it, or use an iframe.' : undefined;
  throw errorOf({ message: `Cannot load ${address}${response ? ` (${response.status})` : ''}.`, remedy });
}

async function decodeImage(bytes: Uint8Array): Promise<Image> {
  const bitmap = await createImageBitmap(new Blob([bytes as BlobPart]));
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw errorOf({ message: `This browser cannot hold a picture of ${width} by ${height} pixels.` });
  context.drawImage(bitmap, 0, 0);
  return { width, height, pixels: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
}

/** Decoders pad MP3 differently, and the film's timing must not depend on that. */
async function decodeSound(bytes: Uint8Array, sampleRate: number, length: number): Promise<Recording> {
  const sound = await new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(bytes.slice().buffer);
  const channels = Array.from({ length: sound.numberOfChannels }, () => new Float32Array(length));
  for (const [index, channel] of channels.entries()) sound.copyFromChannel(channel, index);
  return { sampleRate, channels };
}

function decoded(value: object): Promise<Image | Recording> | undefined {
  const it = value as Encoded;
  if ('encodedImage' in it) return decodeImage(it.encodedImage);
  return 'encodedSound' in it ? decodeSound(it.encodedSound, it.sampleRate, it.length) : undefined;
}

/** A session whose worker and files are a reel's. It has yet to be opened. */
export function sessionOfReel({ worker, answers }: Reel): Session {
  const ask: Ask = async (question) => {
    const answer = answers.get(keyOfQuestion(question));
    if (answer) return (await swapped(answer, decoded)) as Answer;
    const remedy = 'Load it while the film is built, and export the page again.';
    return { problem: { message: `${question.path} is not in this page.`, remedy } };
  };
  const startWorker = (): Worker => {
    const address = URL.createObjectURL(new Blob([worker], { type: 'text/javascript' }));
    const started = new Worker(address);
    started.addEventListener('message', () => URL.revokeObjectURL(address), { once: true });
    return started;
  };
  return new Session({ ask, startWorker });
}
