// Morphs the two sides of a template's `%M`, and spells what lies between as RIB.
import { isDeepStrictEqual } from 'node:util';
import { asKinoraError, type Problem } from '../../math/error.ts';
import { morph } from '../../morph/node.ts';
import { nodeOfFile } from '../../rib/film/nodes.ts';
import { readRibFiles } from '../../rib/read.ts';
import type { Morpher, MorphRequest } from '../../rib/template/expand.ts';
import { atOrigin, errorOf, type Line, MADE_TEXT, textOf } from '../../rib/template/lines.ts';
import { RibWriter } from '../../rib/write/writer.ts';
import { film } from '../../scene/film.ts';
import type { Node } from '../../scene/node.ts';
import { openTake } from '../../scene/open-take.ts';
import type { Take } from '../../scene/take.ts';
import { time } from '../../time/signal.ts';
import { NodeHost } from '../node-host.ts';
import type { Warnings } from '../warnings.ts';

/** The attributes that a morph blends. The shape in between inherits all others, as its source did. */
const BLENDED = /^\s*(Color|Opacity|Surface)\b/;
const OTHER_ATTRIBUTES = /^\s*(Illuminate|Displacement|Atmosphere|Interior|Exterior|Sides)\b/;
const OPAQUE = 'Opacity [1 1 1]';

/** Serves some lines as a file beside the template. */
class HostOfLines extends NodeHost {
  readonly #bytes: Uint8Array;

  constructor(host: NodeHost, lines: readonly Line[]) {
    super(host.folder, host);
    this.#bytes = new TextEncoder().encode(textOf(lines));
  }

  override async read(path: string): Promise<Uint8Array> {
    return path === MADE_TEXT ? this.#bytes : super.read(path);
  }
}

async function nodeOfLines(base: NodeHost, lines: readonly Line[]): Promise<Node> {
  const host = new HostOfLines(base, lines);
  const file = await readRibFiles(host, [MADE_TEXT]).catch((thrown) => {
    const error = asKinoraError(thrown);
    throw error.location?.file === host.locate(MADE_TEXT) ? errorOf(atOrigin(error, lines), thrown) : error;
  });
  // The frames hold both sides as they were typed, and warn of their faults when they are read.
  return nodeOfFile({ ...file, warnings: [] }, () => ({ scene: file.scenes[0], time: 0 }), false);
}

const takeOf = (host: NodeHost, node: () => Node): Promise<Take> =>
  openTake(
    film({ duration: 1 }, (stage) => void stage.add(node())),
    { host },
  );

interface Prepared {
  /** Its time is the amount. */
  readonly take: Take;
  /** The blended attributes as they would be spelled if the morph left them alone. */
  readonly inherited: readonly string[];
}

async function prepare(host: NodeHost, { source, target, plain }: MorphRequest): Promise<Prepared> {
  const [from, to, bare] = [
    await nodeOfLines(host, source),
    await nodeOfLines(host, target),
    await nodeOfLines(host, plain),
  ];
  const spelled = [...new RibWriter().objects((await takeOf(host, () => bare)).at(0))];
  const inherited = spelled.filter((line) => BLENDED.test(line)).map((line) => line.trim());
  return { take: await takeOf(host, () => morph(from, to, time)), inherited };
}

/** Leaves out what says no more than the template does, so that its own shaders and textures stay in force. */
function requestsAt({ take, inherited }: Prepared, amount: number): string[] {
  const isSeeThrough = inherited.some((line) => line.startsWith('Opacity'));
  return [...new RibWriter().objects(take.at(amount))]
    .flatMap((line, i, all) => {
      const lacksOpacity = isSeeThrough && /^\s*Color/.test(line) && /^\s*Surface/.test(all[i + 1]);
      return lacksOpacity ? [line, line.replace(/Color.*/, OPAQUE)] : line;
    })
    .filter((line) => !OTHER_ATTRIBUTES.test(line) && !inherited.includes(line.trim()))
    .map((line) => line.replace(/ "texturename" \["film-texture\d+\.png"\]/, ''));
}

/** Each `%M` keeps its correspondence from frame to frame, for as long as no code changes its sides. */
export function templateMorpher(host: NodeHost, warnings: Warnings): Morpher {
  const last = new Map<object, { readonly texts: readonly string[]; readonly prepared: Prepared }>();
  return async (request) => {
    const { origin, source, target, amount } = request;
    const here = (found: Problem): Problem => ({ message: found.message, remedy: found.remedy, location: origin });
    try {
      const [texts, known] = [[textOf(source), textOf(target)], last.get(origin)];
      const prepared = known && isDeepStrictEqual(known.texts, texts) ? known.prepared : await prepare(host, request);
      last.set(origin, { texts, prepared });
      const requests = requestsAt(prepared, amount);
      warnings.add(...prepared.take.warnings.map(here));
      return requests;
    } catch (thrown) {
      const error = asKinoraError(thrown);
      throw error.location ? error : errorOf(here(error), thrown);
    }
  };
}
