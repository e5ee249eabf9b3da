// Makes one frame's text from a template.
import { KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import { PRIMITIVES } from '../requests/geometry.ts';
import { type FramePlace, shareOf } from './codes.ts';
import { blocksOf, type Line, linesOf, madeStatements, nestingOf, type Statement, statementsOf } from './lines.ts';
import type { Template } from './template.ts';

/** One `%M` in one frame. Both sides are RIB files of their own, with what they inherit in front. */
export interface MorphRequest {
  readonly origin: SourceLocation;
  readonly source: readonly Line[];
  readonly target: readonly Line[];
  /** A file with one plain primitive that inherits the same. */
  readonly plain: readonly Line[];
  /** Between 0 and 1, and neither. */
  readonly amount: number;
}

/** Gives the requests that draw the shape in between. The morphing itself is of a later layer. */
export type Morpher = (request: MorphRequest) => Promise<readonly string[]>;

/** The request that stands for a `%M` while the text is parsed. */
const MARK = 'kinoramorph';

const namesOf = (text: string): Set<string> => new Set(text.toLowerCase().split(' '));
const DRAWING = namesOf(`${Object.keys(PRIMITIVES).join(' ')} ObjectInstance MacroInstance ReadArchive Procedural`);
const LIGHTING = namesOf('LightSource AreaLightSource Illuminate');
/** What holds to the end of the file, and what the primitives of both sides inherit. */
const DEFINITIONS = namesOf('Declare Option ObjectBegin MacroBegin ArchiveBegin MakeTexture');
const INHERITED = namesOf('Basis Color Opacity Surface TextureCoordinates TrimCurve');

const draws = (statements: readonly Statement[]): boolean => statements.some(({ name }) => DRAWING.has(name));

/** The definitions among some statements, and the attributes that are in force after them. */
function inheritanceAfter(statements: readonly Statement[]): Statement[] {
  let kept: { statement: Statement; depth: number }[] = [];
  let [depth, definitionDepth] = [0, Infinity];
  for (const statement of statements) {
    const { name } = statement;
    if (DEFINITIONS.has(name)) definitionDepth = Math.min(definitionDepth, depth);
    if (depth >= definitionDepth) kept.push({ statement, depth: -1 });
    else if (INHERITED.has(name)) kept.push({ statement, depth });
    // These blocks do not restore attributes.
    const step = /^(transform|motion)/.test(name) ? 0 : nestingOf(statement);
    depth += step;
    if (step < 0) kept = kept.filter((each) => each.depth <= depth);
    if (depth <= definitionDepth) definitionDepth = Infinity;
  }
  return kept.map(({ statement }) => statement);
}

/** Of a target that is a whole scene, its objects count, and not its camera or its lights. */
function objectsOf(file: readonly Statement[]): Statement[] {
  const start = file.findIndex(({ name }) => name === 'worldbegin');
  const [world] = blocksOf(file.slice(start));
  const objects = start < 0 ? file : [...inheritanceAfter(file.slice(0, start)), ...world.slice(1, -1)];
  return objects.filter(({ name }) => !LIGHTING.has(name) && name !== 'version' && name !== 'option');
}

/** A `%M` covers the rest of its block, or what comes before the next one in that block. */
function endOfSource(statements: readonly Statement[], mark: number): number {
  let [end, depth] = [mark + 1, 0];
  for (; end < statements.length; end++) {
    depth += nestingOf(statements[end]);
    if (depth < 0 || (depth === 0 && statements[end].name === MARK)) break;
  }
  return end;
}

function checkSides(source: readonly Statement[], target: readonly Statement[], at: SourceLocation): void {
  const light = source.find(({ name }) => LIGHTING.has(name));
  if (light) {
    const remedy = `Move it above the %M of line ${at.line}, and vary it with %K.`;
    throw new KinoraError('%M morphs primitives, and this is a light.', { remedy, at: light.lines[0].origin });
  }
  if (!draws(source))
    throw new KinoraError('No primitive follows this %M in its block.', { remedy: 'Put it above the source.', at });
  if (!draws(target))
    throw new KinoraError('The file that this %M names holds no primitive.', { remedy: 'Put the target in it.', at });
}

class Expansion {
  readonly #frame: FramePlace;
  readonly #morph: Morpher;

  constructor(frame: FramePlace, morph: Morpher) {
    this.#frame = frame;
    this.#morph = morph;
  }

  /** `before` is what the template stands within, if it is itself a target. */
  async linesOf(template: Template, before: readonly Statement[]): Promise<Line[]> {
    const targets: Template[] = [];
    const lines = template.lines.map((line): Line => {
      if ('target' in line) return { origin: line.origin, text: `${MARK} ${targets.push(line.target) - 1}` };
      const pieces = line.pieces.map((piece) => (typeof piece === 'string' ? piece : piece(this.#frame)));
      return { origin: line.origin, text: pieces.join('') };
    });
    return targets.length > 0 ? linesOf(await this.#resolved(statementsOf(lines), targets, before)) : lines;
  }

  async #resolved(
    statements: readonly Statement[],
    targets: readonly Template[],
    before: readonly Statement[],
  ): Promise<Statement[]> {
    const done: Statement[][] = [];
    for (let i = 0; i < statements.length; i++) {
      const { name, values, lines } = statements[i];
      if (name !== MARK) {
        done.push([statements[i]]);
        continue;
      }
      const [{ origin }] = lines;
      const end = endOfSource(statements, i);
      const inherited = inheritanceAfter([...before, ...statements.slice(0, i)]);
      const source = await this.#resolved(statements.slice(i + 1, end), targets, inherited);
      const target = objectsOf(statementsOf(await this.linesOf(targets[values[0] as number], inherited)));
      if (values.length > 1) throw new KinoraError('%M stands in the middle of a request.', { at: origin });
      checkSides(source, target, origin);
      done.push(await this.#between({ source, target, inherited, origin }, statements[end]?.name === MARK));
      i = end - 1;
    }
    return done.flat();
  }

  /** The first and the last frame have the two sides as they were typed. */
  async #between(
    {
      source,
      target,
      inherited,
      origin,
    }: Record<'source' | 'target' | 'inherited', Statement[]> & Pick<Line, 'origin'>,
    isFollowed: boolean,
  ): Promise<Statement[]> {
    const amount = shareOf(this.#frame);
    if (amount === 0) return source;
    const within = (kind: string, inner: readonly Statement[]): Statement[] => [
      ...madeStatements(origin, `${kind}Begin`),
      ...inner,
      ...madeStatements(origin, `${kind}End`),
    ];
    const fileOf = (side: readonly Statement[]): Line[] => linesOf(within('World', [...inherited, ...side]));
    const plain = fileOf(madeStatements(origin, 'Sphere 1 -1 1 360'));
    const request = { origin, source: fileOf(source), target: fileOf(target), plain, amount };
    const drawn = amount === 1 ? target : madeStatements(origin, (await this.#morph(request)).join('\n'));
    if (!isFollowed) return drawn;
    // What follows still stands where the source left off.
    return [...within('Attribute', drawn), ...[...blocksOf(source)].filter((block) => !draws(block)).flat()];
  }
}

export function expandFrame(template: Template, frame: FramePlace, morph: Morpher): Promise<Line[]> {
  return new Expansion(frame, morph).linesOf(template, []);
}
