import { expect, test } from 'vitest';
import { folderWith } from '../support/folder.ts';
import { errorsOf, open } from './play.ts';

const HEAD = 'VAR SPHERE s; REAL r; ANIREAL a; ANIREAL_VAL v; SPLINE_VAL c; SPRING k;\nAT 0:\n';
const FILES = {
  'hop.story': 'VAR SPHERE ball; BOOLEAN high; AT 0: ball appears;',
  'path.csv': 't,x,y,z\n0,0,0,0\n1,1,1,1',
};

test.each([
  ['s set raduis 2;', "3:7 SPHERE has no label 'raduis'; did you mean 'radius'?"],
  ['s apears;', "3:3 SPHERE has no verb 'apears'; did you mean 'appears'?"],
  ['ss appears;', "3:1 'ss' is not declared; did you mean 's'?"],
  ['r := a + 1;', "3:6 'r' is a real, and cannot be given an anireal. Declare it as ANIREAL"],
  ['s set radius "big";', "3:14 'radius' takes a real, but this is a string."],
  ['s set position [1, 2];', '3:16 '],
  ['s set radius -1;', '3:14 sphere: radius must'],
  ['s set color "tomatoe";', '3:13 '],
  ['s set color "red;', '3:13 This quote is never closed.'],
  ["s set radius 'of 2;", '3:14 This quote is never closed.'],
  ['s set radius 2\ns appears;', "4:1 SPHERE has no label 's'. Is a ';' missing before 's'?"],
  ['s appears\nAT 1: s disappears;', "3:10 A ';' is missing here."],
  ['r = 2;', "3:3 '=' is not expected here. A value is given with ':='."],
  ['s set position to [1,2,3];', 'fill words go in single quotes'],
  ['s set color red;', 'write it in double quotes: "red"'],
  ["s set color 'red';", 'Write "red", in double quotes'],
  ['s set position (1,2,3);', 'square brackets'],
  ['s set radius 0,5;', 'decimals with a point'],
  ['s set mass 2, radius 3;', 'no comma between labels'],
  ['s set mass 2 and radius 3;', "If 'and' is only there"],
  ['s appears; // a note\nAT 1: s disappears;', '3:12 This is no way to write a note.'],
  ['s set radius 2\n\n', "3:15 A ';' is missing here."],
  ['VAR TEXT t\nAT 1: s appears;', "3:11 A ';' is missing here."],
  ['LOOP r := 1;', '3:1 This LOOP has no ENDLOOP.'],
  ['IF r > 1 THEN s appears;\nAT 2: s disappears;', '3:1 This IF has no ENDIF.'],
  ['IF TIME > 1 THEN s appears; ENDIF;', '3:4 The condition of IF cannot depend on TIME'],
  ['EXIT IF r > 1;', '3:1 EXIT is not inside a LOOP.'],
  ['r := 1 / r;', '3:6 1 / 0 gives no finite number.'],
  ['AT -1: s appears;', '3:4 The time after AT must'],
  ['RUN "hpo";', `3:5 There is no subscript "hpo"; did you mean 'hop'?`],
  ['RUN "hop" ARG hihg := TRUE;', `3:15 "hop" has no variable 'hihg'; did you mean 'high'?`],
  ['RUN "hop" ARG high := 2;', "3:23 'high' is a boolean, and cannot be given a real."],
  ['RUN "h" + "op" ARG ball := k;', "3:28 'ball' is a SPHERE, and cannot be given a SPRING."],
  ['c couple SPLINE "pth" OBJ s;', `3:17 There is no curve "pth"; did you mean 'path'?`],
  [
    'c couple SPLINE "path" OBJ s KEY "mass";',
    "3:1 The curve path.csv does not suit its KEY: 'mass' takes a real, but this is a vector.",
  ],
  ['v couple ANI a OBJ s KEY "mas";', "3:26 SPHERE has no label 'mas'; did you mean 'mass'?"],
  ['v couple ANI a OBJ s;', "3:1 This sentence needs 'KEY'."],
  ['k set first_tie s;', "1:70 The SPRING 'k' needs 'second_tie'"],
  ['s appears; AT 1: s set style "wire"; AT 2: s set style "flat";', "3:56 'style' cannot change"],
  ['\nLOOP LOOP EXIT; ENDLOOP; ENDLOOP;', '4:1 This LOOP has not ended within the limit of 10,000,000 steps.'],
  ['LOOP s appears; ENDLOOP;', '3:1 This LOOP has not ended within the limit of 200,000 messages.'],
  ['LOOP a := a * a + TIME; ENDLOOP;', '3:11 An anireal may have 20,000 parts'],
  ['RUN "main";', '3:1 Subscripts run subscripts more than 100 deep'],
  ['IF r < 50 THEN RUN "main" ARG r := r + 1; RUN "main" ARG r := r + 1; ENDIF;', 'limit of 10,000 runs'],
  [`r := ${'('.repeat(5000)}1${')'.repeat(5000)};`, 'nested more than 200 deep'],
])('%.50s', async (sentence, expected) => {
  expect(await errorsOf(HEAD + sentence, FILES)).toEqual([expect.stringContaining(expected)]);
});

test.each(['constructor', '__proto__', 'toString', 'globalThis', 'process'])(
  '%s means nothing to a script',
  async (name) => {
    const uses = [
      `${name} appears;`,
      `s ${name};`,
      `s set ${name} 1;`,
      `r := ${name}(1);`,
      `r := s.${name};`,
      `r := [1,2,3].${name};`,
      `v couple ANI 1 OBJ s KEY "${name}";`,
      `RUN "hop" ARG ${name} := 1;`,
      `VAR ${name} x;`,
    ];
    const errors = await errorsOf(HEAD + uses.join('\n'), FILES);
    expect(errors.map((error) => Number.parseInt(error, 10))).toEqual(uses.map((_, i) => i + 3));
    const { at } = await open(`VAR SPHERE ${name}; AT 0: ${name} set mass 2;`);
    expect(Object.entries(at(0))).toMatchObject([[name, { properties: { mass: 2 } }]]);
  },
);

test('wrong values are reported together', async () => {
  const errors = await errorsOf(`${HEAD}r := 1 / r;\ns set radius -1;\nAT -1: k appears;`);
  expect(errors.map((error) => Number.parseInt(error, 10))).toEqual([1, 3, 4, 5]);
});

test('a wrong --set is named', async () => {
  expect(await errorsOf('VAR REAL height;', {}, { heigth: '2' })).toEqual([
    expect.stringContaining('Did you mean "height"?'),
  ]);
  expect(await errorsOf('VAR VECTOR v;', {}, { v: '1,2' })).toEqual([expect.stringContaining('The parameter "v"')]);
});

test('nodes and cues know their line', async () => {
  const { at } = await open('VAR\n  SPHERE s;\nAT 0: s set radius 1 - TIME;');
  expect(() => at(2)).toThrow(
    expect.objectContaining({ location: expect.objectContaining({ file: expect.stringMatching(/main\.story$/) }) }),
  );
});

test('kinora check shows every error, in subscripts too, with a caret', async () => {
  const folder = folderWith({
    'a.story':
      'VAR SPERE x; SPHERE s; REAL r;\nAT 0: s set color "red;\n  s set raduis 2;\n  r := TIME;\n  RUN "b"; RUN "gone";\n',
    'b.story': 'AT 0: nobody appears;',
  });
  const { status, stderr } = await folder.kinora('check a.story');
  expect(status).toBe(1);
  expect(stderr.match(/^\S+(?=: error)/gm)).toEqual([
    'a.story:1:5',
    'a.story:2:19',
    'a.story:3:9',
    'a.story:4:8',
    'a.story:5:16',
    'b.story:1:7',
  ]);
  expect(stderr).toContain('  3 |   s set raduis 2;\n    |         ^');
});
