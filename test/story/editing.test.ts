import { parseStory } from 'kinora/story';
import { expect, test } from 'vitest';
import { commanded } from '../../src/story/editing/command.ts';
import { completeStory } from '../../src/story/editing/complete.ts';

const HEAD = 'VAR SPHERE ball; v: ANIREAL_VAL; REAL r;\n';

test.each([
  ['', 'VAR', 'SPHERE'],
  ['VAR SPH', 'SPHERE', 'radius'],
  ['VAR a, b: ', 'LINTRAFO', 'AT'],
  [`${HEAD}AT 0: ba`, 'ball', 'SIN'],
  [`${HEAD}AT 0: IF r > 1 THEN ball appears; `, 'ENDIF', 'SIN'],
  [`${HEAD}AT 0: ball `, 'appears', 'couple'],
  [`${HEAD}AT 0: ball set radius 2 'and' ma`, 'mass', 'radius'],
  [`${HEAD}AT 0: ball set radius 2 * `, 'SIN', 'mass'],
  [`${HEAD}AT 0: r := `, 'TIME', 'LOOP'],
  [`${HEAD}AT 0: r := ball.`, 'velocity', 'style'],
  [`${HEAD}AT 0: ball set style "w`, 'wire', 'ball'],
  [`${HEAD}AT 0: v couple OBJ ball KEY "`, 'radius', 'friction'],
  [`${HEAD}AT 0: RUN "hop" `, 'ARG', 'radius'],
])('completes %j', (text, offered, absent) => {
  const words = completeStory(`${text} ;`, text.length).options.map((option) => option.text);
  expect(words).toContain(offered);
  expect(words).not.toContain(absent);
});

test('edits keep comments and layout', () => {
  let text =
    "SCRIPT A;\nVAR SPHERE s; 'the ball'\n\nAT 0:\n    s set colour 'to' (\"red\");   'first'\n'later'\nAT 5: s disappears;\n";
  text = commanded(text, 'VAR BOX b;');
  text = commanded(text, 'AT 0: S set color "blue";');
  text = commanded(text, 'AT 0: b set size 2;');
  text = commanded(text, 'AT 2: b disappears;');
  expect(text).toBe(
    "SCRIPT A;\nVAR SPHERE s; 'the ball'\n    BOX b;\n\nAT 0:\n    s set colour 'to' \"blue\";   'first'\n    b set size 2;\nAT 2:\n  b disappears;\n'later'\nAT 5: s disappears;\n",
  );
});

test('edits make a script from nothing', () => {
  const text = commanded(commanded('', 'VAR BOX b;'), 'AT 1: b appears;');
  expect(text).toBe('VAR BOX b;\nAT 1:\n  b appears;\n');
  expect(parseStory(text).faults).toEqual([]);
});
