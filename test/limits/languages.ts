import { gzipSync } from 'node:zlib';
import { expandTemplate } from '../../src/jobs/rib/expand.ts';
import { RIB_LIMITS } from '../../src/rib/limits.ts';
import { readRibFiles } from '../../src/rib/read.ts';
import { readTemplate, TEMPLATE_LIMITS } from '../../src/rib/template/template.ts';
import { openTake } from '../../src/scene/open-take.ts';
import { SHADER_LIMITS } from '../../src/shading/limits.ts';
import { loadProgram } from '../../src/shading/load.ts';
import { compileStory } from '../../src/story/compile.ts';
import { STORY_LIMITS } from '../../src/story/limits.ts';
import { compile, run } from '../shading/support.ts';
import { type Excesses, folderOf, listOf, lowered, textOf } from './support.ts';

async function story(text: string) {
  const host = folderOf({});
  return openTake(await compileStory(text, { host, path: 'a.story' }), { host });
}
const looping = (variables: string, body: string) =>
  story(`VAR ${variables}; AT 0: LOOP ${body} ENDLOOP; SCRIPT b; AT 0:`);

export const STORYBOARD: Excesses = {
  'characters in a script': (most) => story(' '.repeat(most + 1)),
  'brackets, operators, IFs and LOOPs within each other': (most) =>
    story(`AT ${'('.repeat(most + 1)}0${')'.repeat(most + 1)}:`),
  'steps: sentences carried out and values worked out': lowered(STORY_LIMITS, 'steps', () =>
    looping('REAL i', 'i := i + 1;'),
  ),
  messages: lowered(STORY_LIMITS, 'messages', () => looping('BOX a', 'a set x 1;')),
  'runs of subscripts': lowered(STORY_LIMITS, 'runs', (most) =>
    looping('REAL i', `EXIT IF i > ${most}; i := i + 1; RUN "b";`),
  ),
  'parts of one anireal or movement': () => looping('ANIREAL a', 'a := a * a + TIME;'),
  "operations on each other's results in an anireal": () => looping('ANIREAL a', 'a := a + TIME;'),
  'movements within movements': () => looping('LINTRAFO a := SCALE 2', 'a := (a SERIAL SCALE 2) PARALLEL SCALE 2;'),
  'characters in a string': () => looping('STRING a := "a"', 'a := a + a;'),
};

const rib = (contents: string | Uint8Array) => readRibFiles(folderOf({ 'a.rib': contents }), ['a.rib']);
const objects = (count: number, uses: number) =>
  rib(
    `ObjectBegin 0 ObjectEnd\n${textOf(count, (i) => `ObjectBegin ${i + 1} ${`ObjectInstance ${i} `.repeat(uses)}ObjectEnd`)}\nObjectInstance ${count}`,
  );
const chain = (count: number, file: (i: number) => [string, string]) =>
  folderOf(Object.fromEntries(listOf(count, file)));
const including = (part: string) => readTemplate(folderOf({ 'a.rib': '%Ib.rib\n%Ib.rib', 'b.rib': part }), 'a.rib');

export const RIB: Excesses = {
  'numbers in an array': (most) =>
    rib(Buffer.concat([Buffer.from('Color \xcb', 'latin1'), Buffer.from(Uint32Array.of(most + 1).buffer).reverse()])),
  'bytes in a string': lowered(RIB_LIMITS, 'string', (most) => rib(`Surface "\\n${'a'.repeat(most)}"`)),
  'values of one request': lowered(RIB_LIMITS, 'values', (most) => rib(`Color${' 1'.repeat(most + 1)}`)),
  'bytes that a gzipped file unpacks to, or 100 times its size if that is more': lowered(
    RIB_LIMITS,
    'unpacked',
    () => rib(gzipSync(' '.repeat(3e6))),
    1,
    2e6,
  ),
  'blocks within blocks': (most) => rib('AttributeBegin\n'.repeat(most + 1)),
  'archives and objects within each other': (most) =>
    rib(`${textOf(most + 1, (i) => `ArchiveBegin "${i}" ReadArchive "${i + 1}" ArchiveEnd`)}\nReadArchive "0"`),
  'requests that instances and archives repeat, for a frame': () => objects(8, 10),
  'primitives in a frame': lowered(RIB_LIMITS, 'primitives', (most) => rib('Disk 0 1 360\n'.repeat(most + 1))),
  'order of a `NuPatch`'(most) {
    const knots = listOf(2 * most + 2, (i) => i).join(' ');
    return rib(`NuPatch ${most + 1} ${most + 1} [${knots}] 0 1 2 2 [0 0 1 1] 0 1 "P" [${'0 '.repeat(6 * most + 6)}]`);
  },
  "corners of a subdivision mesh's faces": lowered(RIB_LIMITS, 'cageCorners', (most) =>
    rib(
      `SubdivisionMesh "catmull-clark" [${'3 '.repeat(most)}] [${'0 1 2 '.repeat(most)}] [] [] [] [] "P" [0 0 0 1 0 0 0 1 0]`,
    ),
  ),
  'operations of a `Blobby`': () =>
    rib(`Blobby 1 [1001 0 ${textOf(25, (i) => `0 2 ${i} ${i}`)}] [1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1] [""]`),
  'frames of a template': (most) => expandTemplate('a.rib', { count: most + 1, start: 1, output: '.' }),
  "a template's includes within each other": (most) =>
    readTemplate(
      chain(most + 2, (i) => [`${i}.rib`, `%I${i + 1}.rib`]),
      '0.rib',
    ),
  'lines of a template, with all that it includes': lowered(TEMPLATE_LIMITS, 'lines', (most) =>
    including('#\n'.repeat(most)),
  ),
  'size of a template, with all that it includes': lowered(
    TEMPLATE_LIMITS,
    'characters',
    (most) => including(' '.repeat(most * 5e5)),
    1e6,
    2,
  ),
};

const body = (statements: string, before = '') => compile(`${before}\nsurface a() { ${statements} }`);
const calls = (count: number, term: (inner: string) => string) =>
  body(
    `Ci = f${count}(s);`,
    `float f0(float x) { return sin(x); }\n${textOf(count, (i) => `float f${i + 1}(float x) { return ${term(`f${i}(x)`)}; }`)}`,
  );

export const SHADERS: Excesses = {
  'tokens, once macros are expanded': lowered(SHADER_LIMITS, 'tokens', () =>
    body(
      'Ci = M9;',
      textOf(9, (i) => `#define M${i + 1} M${i} + M${i}`),
    ),
  ),
  'brackets, blocks or macros within each other': (most) =>
    body(`Ci = ${'('.repeat(most + 1)}1${')'.repeat(most + 1)};`),
  'terms of an expression': (most) => body(`Ci = s${' + s'.repeat(most)};`),
  'calls within calls': (most) => calls(most + 1, (inner) => inner),
  '`#include` within `#include`': (most) =>
    loadProgram(
      chain(most + 3, (i) => [`${i}.h`, `#include "${i + 1}.h"\n`]),
      '0.h',
    ),
  'length of an array': (most) => body(`float a[${most + 1}];`),
  'bytes of code, once functions are expanded': lowered(SHADER_LIMITS, 'codeBytes', () =>
    calls(5, (inner) => `${inner} + ${inner}`),
  ),
  'floats held at once': (most) => body(`${textOf(most / 1000 + 1, (i) => `float a${i}[1000];`)} Ci = s;`),
  'turns of all loops, for one point': () => run('while (one > 0) Ci += 1;'),
  'rays from one point': () => run('while (one > 0) Ci += trace(P, N);', { trace: () => {} }),
  'strings that `format` and `concat` make': lowered(SHADER_LIMITS, 'strings', () =>
    run('float i; string a; for (i = 0; i < 99; i += one) a = format("limit %f", i); Ci = match("x", a);'),
  ),
  'characters in such a string': () => run('string a = "ab"; while (one > 0) a = concat(a, a); Ci = match("x", a);'),
};
