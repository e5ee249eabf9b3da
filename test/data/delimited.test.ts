import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { failureOf } from '../support/failure.ts';
import { numbersOf, tableOf } from './support.ts';

const ROWS = '0,1.5\n0.5,-1234.25\n1,3\n';
const CLEAN = `t,x\n${ROWS}`;
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

describe('a table reads like a clean one', () => {
  test.each(
    Object.entries({
      'a byte-order mark and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
      'CR alone': CLEAN.replaceAll('\n', '\r'),
      'UTF-16': utf16(`\ufeff${CLEAN.replaceAll(',', '\t')}`),
      'big-endian UTF-16 with no mark': utf16(CLEAN).swap16(),
      'semicolons and decimal commas': 't;x\n0;1,5\n0,5;-1234,25\n1;3',
      'points between thousands': 't;x\n0;1,5\n0,5;-1.234,25\n1;3',
      'quoted decimal commas': 't,x\n0,"1,5"\n"0,5","-1 234,25"\n1,3',
      'commas between thousands': 't,x\n0,1.5\n0.5,"−1,234.25"\n1,3',
      "Excel's sep line": `sep=|\n${CLEAN.replaceAll(',', '|')}`,
      'a title': `Run 3: the long one\n\n${CLEAN}`,
      'a title in a padded row': `Run 3,\n,\n${CLEAN},\n,\n`,
      'a title with a comma': `Run 3, morning\n${CLEAN}`,
      'notes that look like data': `rate,100\noperator,AB\n\n${CLEAN}`,
      'notes that are numbers': `1,100\n\n${CLEAN}`,
      'comments and blank rows': '# made by hand\nt,x\n\n0,1.5\n% skipped, 1, 2\n  \n0.5,-1234.25\n// more\n1,3\n',
      'units in the header': `T (s), X [m]\n${ROWS}`,
      'units after a slash': `t / s,x/mm\n${ROWS}`,
      'a row of units': `t,x\ns,m/s²\n${ROWS}`,
      'a row of dashes for units': `t,x\n,-\n${ROWS}`,
      'a row of groups': `Clock,Probe\nt,x\n${ROWS}`,
      'the names in a comment': `# written by savetxt\n# t,x\n${ROWS}`,
      "pandas's index": ',t,x\n0,0,1.5\n1,0.5,-1234.25\n2,1,3',
      'separators left over': CLEAN.replaceAll('\n', ',\n'),
      'a total': 'name,t,x\na,0,1.5\nb,0.5,-1234.25\nc,1,3\nTotal,1.5,-1229.75',
      'aligned columns': '  t (s)    x (m)\n  0.0      1.5   # first\n  5.0D-01\t-1.23425e3\n  1.       +3\n',
      'aligned names of several words': 'Run three\nt (s)   x (m)   air speed (m/s)\n0 1.5 7\n0.5 -1234.25 7\n1 3 7\n',
      'the same in a comment': '# t\tx\tair speed\n0 1.5 7\n0.5 -1234.25 7\n1 3 7\n',
      'aligned columns with decimal commas': 'Results of run three\n# t x\n0 1,5\n0,5 -1234,25\n1 3\n',
      'words with separators in them': 'note,t,x\n"a, ""b""\nc",0,1.5\nd; e,0.5,-1234.25\n5" f g,1,3',
    }),
  )('with %s', (_, contents) => {
    expect(numbersOf(tableOf(contents), 't', 'x')).toEqual([
      [0, 0.5, 1],
      [1.5, -1234.25, 3],
    ]);
  });
});

test('names, units and words survive Latin-1 and quotes', () => {
  const table = tableOf(Buffer.from('Größe (µm),f(x),note\n1,2,"say ""\x93hi\x94"""\n', 'latin1'));
  expect([table.columns, table.title('größe'), table.strings('note')]).toEqual([
    ['Größe', 'f(x)', 'note'],
    'Größe (µm)',
    ['say "“hi”"'],
  ]);
});

test('an empty cell is a gap, never zero', () => {
  expect(numbersOf(tableOf('a,b\n#N/A,1\n1,\n,2\nNaN,n/a\n3\n'), 'a', 'b')).toEqual([
    [NaN, 1, NaN, NaN, 3],
    [1, NaN, 2, NaN, NaN],
  ]);
  expect(numbersOf(tableOf('1\t\t3\n4\t5\t\n'), 1, 2)).toEqual([
    [NaN, 5],
    [3, NaN],
  ]);
});

test.each(['#NV', '#N/D', '#N/B', '#SAKNAS!', '#Н/Д'])(
  "%s, another language's #N/A, is a gap and no comment",
  (gap) => {
    expect(numbersOf(tableOf(`a;b\r\n1,5;${gap}\r\n${gap};2,5\r\n3;4\r\n`), 'a', 'b')).toEqual([
      [1.5, NaN, 3],
      [NaN, 2.5, 4],
    ]);
  },
);

test('t and T are two columns, and colours are no comments', () => {
  const table = tableOf('color,t,T\n#ff8800,1,300\n#123456,2,310\n');
  expect([numbersOf(table, 't', 'T'), table.strings('color')]).toEqual([
    [
      [1, 2],
      [300, 310],
    ],
    ['#ff8800', '#123456'],
  ]);
});

test('dates and clock times are seconds', () => {
  const table = tableOf('when,clock\n1970-01-02,01:00:30.5\n1970-01-01T02:00:00+01:00,0:00:01');
  expect(numbersOf(table, 'when', 'clock')).toEqual([
    [86400, 3600],
    [3630.5, 1],
  ]);
});

test('options settle what the file leaves open', () => {
  expect(numbersOf(tableOf('x\n1,5\n2,5', { decimal: ',' }), 'x')).toEqual([[1.5, 2.5]]);
  expect(numbersOf(tableOf('land,2019\na,5', { header: true }), '2019')).toEqual([[5]]);
  expect(numbersOf(tableOf('1 2\n3 4', { columns: ['t', 'x'] }), 'x')).toEqual([[2, 4]]);
});

describe('bad input', () => {
  test.each([
    ['t,x\n0,1\n\n# note\n1, oops\n', /Row 5, column "x": "oops" is not a number/, 5, 4],
    ['name,x\na,oops\nb,2\nc,3\n', /Row 2, column "x": "oops"/, 2, 3],
    ['x,t\n#DIV/0!,0\n1,1\n2,2\n', /Row 2, column "x"/, 2, 1],
    ['t\tx\n0\t1,234\n', /"1,234" could be 1.234 or 1234/, 2, 3],
    ['t;x\n0;1,5\n1;2.5\n', /"2.5" is not a number/, 3, 3],
    ['x\n1,5\n2,5\n', /one column with decimal commas, or two/, 2, 1],
    ['t,x\n0,1\n1,2,5\n2,3\n3,3', /Row 3 has 3 cells, but the table has 2/, 3, 5],
    ['t x\n0 1\n1\n2 3\n4 5', /Row 3 has 1 cell/, 3, 2],
    ['t,x\n0,1\n1,"2\n2,3', /quote is not closed/, 3, 3],
    ['x\n01/02/2024\n', /not a number/, 2, 1],
  ])('%j is refused at its place', async (contents, message, line, column) => {
    const failure = await failureOf(() => tableOf(contents).column('x'));
    expect(failure.message).toMatch(message);
    expect(failure.location).toEqual({ file: 'data.csv', line, column });
  });

  test('a missing column lists those that exist', async () => {
    const { message, remedy } = await failureOf(() => tableOf('time,height (m)\n0,1').column('hieght'));
    expect([message, remedy]).toEqual([
      'data.csv has no column "hieght". Its columns are "time", "height".',
      'Did you mean "height"?',
    ]);
  });

  test.each([
    ['', /empty/],
    ['PK\x03\x04xl', /workbook/],
    ['a\0\0\0\0b,c,d,e,f,g,h,i', /not a text file/],
  ])('%j is no table', (contents, message) => {
    expect(() => tableOf(contents)).toThrow(message);
  });
});

test('any numbers come back exactly, in any dialect', () => {
  const number = fc
    .oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.integer().map((n) => n / 100),
    )
    .map((x) => x + 0);
  const dialect = fc.constantFrom(',.', ';,', ';.', '\t.', '\t,', ' .', '|.');
  const property = fc.property(
    fc.array(fc.tuple(number, number, number), { maxLength: 8 }),
    dialect,
    (more, [separator, mark]) => {
      const rows = [[0.5, 0.5, 0.5], ...more];
      const lines = [['a', 'b', 'c'], ...rows].map((row) =>
        row.map((cell) => String(cell).replace('.', mark)).join(separator),
      );
      expect(numbersOf(tableOf(lines.join('\n')), 'a', 'b', 'c')).toEqual(
        [0, 1, 2].map((i) => rows.map((row) => row[i])),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('any text gives a table or a clear error', () => {
  const piece = fc.constantFrom(
    ...',;\t \n\n\n"#[]{}:',
    'x',
    't',
    '1',
    '2.5',
    '-',
    'e',
    '(m)',
    'null',
    'Total',
    '"a"',
    'sep=',
  );
  const property = fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
    try {
      const table = tableOf(pieces.join(''));
      for (const index of table.columns.keys()) expect(table.strings(index)).toHaveLength(table.length);
      table.grid();
    } catch (thrown) {
      if (thrown.name !== 'KinoraError') throw thrown;
    }
  });
  fc.assert(property, { seed: 2, numRuns: 3000 });
});
