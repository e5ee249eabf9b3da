import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commanded } from '../../src/story/editing/command.ts';
import { draftMacro, macroCommand } from '../../src/story/editing/macro.ts';
import { wholeCommand } from '../../src/story/editing/phrase.ts';
import { timedSentences } from '../../src/story/editing/sentence-edits.ts';
import { freshName, plainValue, spell } from '../../src/story/editing/words.ts';
import { parseStory } from '../../src/story/syntax/parse.ts';
import { TypeTable } from '../../src/story/types/table.ts';

const FILM = `SCRIPT Demo LASTS 6; 'a demonstration'
VAR SPHERE ball, moon;
    CAMERA eye;
    REAL rise := 0.5;

AT 0: ball set colour 'to' "red" radius 1; 'first'
      eye set position [0, 1, 8] target ball;
AT 1: ball set position 'up to' [0, rise, 0] LASTS 2;
`;
const table = new TypeTable();
const scriptOf = (text: string) => parseStory(text).tree.scripts[0];
const whole = (typed: string, subjects: string[] = []) =>
  wholeCommand(typed, { script: scriptOf(FILM), table, time: 2, subjects });

test('what is typed gets its time, its subject, VAR and a semicolon', () => {
  expect(whole('ball disappears')).toBe('AT 2: ball disappears;');
  expect(whole('set color "a;b"', ['moon'])).toBe('AT 2: moon set color "a;b";');
  expect(whole('unfolds LASTS 1', ['eye', 'ball'])).toBe('AT 2: ball unfolds LASTS 1;');
  expect(whole('box box; box appears; AT 3: box disappears')).toBe(
    'VAR box box; AT 2: box appears; AT 3: box disappears;',
  );
  expect(whole('RUN "hop" ARG a := 1, b := 2')).toBe('AT 2: RUN "hop" ARG a := 1, b := 2;');
});

test.each([
  ['AT 0: ball set color "blue" opacity 0.5;', `"red" radius 1;`, `"blue" radius 1 opacity 0.5;`],
  ['AT 0: ball set radius 2 opacity 0.5;', `radius 1;`, `radius 2 opacity 0.5;`],
  ['AT 0: moon appears;', 'target ball;\n', 'target ball;\n      moon appears;\n'],
  ['AT 1: ball set radius 2;', 'AT 1: ', 'AT 1: ball set radius 2;\n      '],
  ['AT 1: ball set radius 2 LASTS 2;', '0] LASTS', '0] radius 2 LASTS'],
  [`AT 3: ball set position [0, rise, 0] LASTS 1 'was at 1';`, /AT 1(.*)LASTS 2/, 'AT 3$1LASTS 1'],
  [`AT 1: ball set position [0, rise, 0] 'was at 1';`, ' LASTS 2', ''],
  [`AT 1: ball set position [0, rise, 0] LASTS 2 'no longer';`, /AT 1.*\n/, ''],
  ['VAR REAL rise := 2;', ':= 0.5', ':= 2'],
  ['SCRIPT Demo LASTS 9 background "white";', 'LASTS 6', 'LASTS 9 background "white"'],
  [`VAR SPHERE earth 'was ball';`, /ball/g, 'earth'],
  [`VAR SPHERE moon 'no longer';`, ', moon', ''],
])('%s changes only what it speaks of', (command, before, after) => {
  expect(commanded(FILM, command)).toBe(FILM.replace(before, after));
});

test('removing an object removes what names it, and keeps the notes', () => {
  expect(commanded(FILM, `VAR SPHERE ball 'no longer';`)).toBe(`SCRIPT Demo LASTS 6; 'a demonstration'
VAR SPHERE moon;
    CAMERA eye;
    REAL rise := 0.5;

AT 0: 'first'
      eye set position [0, 1, 8];
`);
  expect(commanded('VAR BOX b;\nAT 0:\n  b appears;\n', `VAR BOX b 'no longer';`)).toBe('');
});

test('a command that would break the script is refused, though the script may be broken already', () => {
  expect(() => commanded(FILM, 'AT 0: ball set raduis 2;')).toThrow(/did you mean 'radius'/);
  expect(() => commanded(FILM, 'VAR BOX ball;')).toThrow(/ball/);
  expect(() => commanded(FILM, `AT 1: ball appears 'was at 4';`)).toThrow(/no such sentence at 4 s/);
  expect(commanded(`${FILM}AT 9: nobody appears;`, 'AT 0: moon appears;')).toContain('moon appears');
});

test('cues that are moved about end where they were sent, with their notes and line ends', () => {
  const moves = fc.array(fc.tuple(fc.nat(2), fc.nat(6), fc.integer({ min: 1, max: 4 })), { maxLength: 8 });
  fc.assert(
    fc.property(moves, (list) => {
      let text =
        "VAR BOX a0, a1, a2;\r\nAT 0: a0 set x 'to' 1 LASTS 1;\r\n  a1 set x 'to' 1 LASTS 1; a2 set x 'to' 1 LASTS 1;\r\n";
      const expected = [0, 1, 2].map((i) => [`a${i}`, 0, 1]);
      for (const [i, time, lasts] of list) {
        text = commanded(text, `AT ${time}: a${i} set x 1 LASTS ${lasts} 'was at ${expected[i][1]}';`);
        expected[i] = [`a${i}`, time, lasts];
      }
      const found = timedSentences(scriptOf(text)).map(({ time, sentence }) => [
        sentence.subject.text,
        time,
        plainValue(sentence.labels[1].value),
      ]);
      expect(found.sort()).toEqual(expected);
      expect(text.match(/'to'/g)).toHaveLength(3);
      expect(text).not.toMatch(/[^\r]\n/);
    }),
    { seed: 9 },
  );
});

test('any text and any name can be written into a script', () => {
  fc.assert(
    fc.property(fc.string(), (words) => {
      const name = freshName(words, ['a']);
      const text = commanded('', `VAR TEXT ${name}; AT 0: ${name} set text ${spell(words)};`);
      expect(plainValue(scriptOf(text).moments[0].body[0].labels[0].value)).toBe(words);
    }),
    { seed: 9 },
  );
});

test('a stretch of commands becomes a subscript that starts at 0 and takes its objects', () => {
  const commands = [
    'AT 2: moon set position [0, 1, 0] LASTS 1;',
    'AT 2: moon set position [0, 3, 0] LASTS 1;',
    'AT 3: ball set radius 2;',
  ];
  const draft = draftMacro(commands, FILM, table);
  expect(draft.objects).toEqual(['ball', 'moon']);
  expect(draft.candidates.map(({ name }) => name)).toEqual(['position', 'seconds', 'radius']);
  const command = macroCommand('hop', draft, draft.candidates.slice(0, 1));
  expect(command).toBe(`SCRIPT hop;
VAR SPHERE ball;
    OBJECT moon;
    VECTOR position := [0, 3, 0];
AT 0:
  moon set position position LASTS 1;
AT 1:
  ball set radius 2;`);
  expect(commanded(FILM, command)).toBe(`${FILM}\n${command}\n`);
});
