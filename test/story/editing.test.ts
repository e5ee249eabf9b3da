import { parseStory } from 'kinora/story';
import { expect, test } from 'vitest';
import { completeStory } from '../../src/story/editing/complete.ts';
import { declaring, saying, setting, type TextEdit } from '../../src/story/editing/edits.ts';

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

const applied = (text: string, { from, to, insert }: TextEdit) => text.slice(0, from) + insert + text.slice(to);

test('edits keep comments and layout', () => {
  let text =
    "SCRIPT A;\nVAR SPHERE s; 'the ball'\n\nAT 0:\n    s set colour 'to' (\"red\");   'first'\n'later'\nAT 5: s disappears;\n";
  text = applied(text, declaring(text, { type: 'BOX', name: 'b' }));
  text = applied(text, setting(text, { time: 0, object: 'S', label: 'color', value: '"blue"' }));
  text = applied(text, setting(text, { time: 0, object: 'b', label: 'size', value: '2' }));
  text = applied(text, saying(text, { time: 2, sentence: 'b disappears;' }));
  expect(text).toBe(
    "SCRIPT A;\nVAR SPHERE s; 'the ball'\n    BOX b;\n\nAT 0:\n    s set colour 'to' \"blue\";   'first'\n    b set size 2;\nAT 2:\n  b disappears;\n'later'\nAT 5: s disappears;\n",
  );
});

test('edits make a script from nothing', () => {
  let text = applied('', declaring('', { type: 'BOX', name: 'b' }));
  text = applied(text, saying(text, { time: 1, sentence: 'b appears;' }));
  expect(text).toBe('VAR BOX b;\nAT 1:\n  b appears;\n');
  expect(parseStory(text).faults).toEqual([]);
});
