import { readCurve } from '../../../src/formats/curves/curve-file.ts';
import { molecule } from '../../../src/formats/data/molecule.ts';
import { readTable } from '../../../src/formats/data/read-table.ts';
import { parseXyz } from '../../../src/formats/data/xyz.ts';
import { decodeText } from '../../../src/formats/text-file.ts';
import { film } from '../../../src/scene/film.ts';
import { play, type Target } from '../target.ts';

const tableOf = (file: string, seeds: Target['seeds']): Target => ({
  file,
  seeds,
  usedOneIn: 1,
  read({ bytes }) {
    const table = readTable(bytes, file);
    return () => {
      for (const index of table.columns.slice(0, 4).keys()) {
        const lengths = [table.strings(index).length, table.column(index).length];
        if (lengths.some((length) => length !== table.length)) throw new Error(`A column has ${lengths} cells.`);
      }
    };
  },
});

export const csv = tableOf('a.csv', [
  't,x (m),"y, z"\n0,1.5,"2"\n1,NaN,3e2\n2,,-4\n',
  'sep=;\nA title\n\nZeit;Höhe\ns;m\n0;1,5\n1;1.234,5\nTotal;1236\n',
  '# made today\n# t x y\n0  1.0d0 2\n1  3 4 # note\n',
  '\ufeffdate\tclock\tv\r\n2024-01-02T03:04:05+01:00\t1:02:03\t−1\r\n2024/02/03\t2:00:00\tinf\r\n',
  'rate|100\n\ngroup|group\na|b\n1|2\n3|4\n5|6\n',
  Buffer.from('\ufeffa,b\n1,2\n', 'utf16le'),
]);

export const json = tableOf('a.json', [
  '[{"t": 0, "p": {"x": 1.5, "y": [1, 2]}}, {"t": 1, "p": null}]',
  '{"title": "run", "t": [0, 1], "x": [1.5, "2"]}',
  '[["t", "x"], [0, 1.5], [1, ""]]',
  '[[[1, 2], [3, 4]], [[5, 6], [7, null]]]',
  '{"columns": ["t", "x"], "data": [[0, 1.5], [1, true]]}',
  '{"t": {"0": 0, "1": 1}, "x": {"0": 1.5, "1": null}}',
  '{"rows": [{"t": NaN, "x": -Infinity}, /* gap */ {"t": 1},], } // done',
  '{"t": 0, "x": 1.5}\n{"t": 1}\n',
]);

function array(descr: string, shape: string, bytes: number, order = 'False'): Uint8Array {
  const header = `{'descr': ${descr}, 'fortran_order': ${order}, 'shape': (${shape}), }\n`;
  return Buffer.from(
    `\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}${'1\0\0\0'.repeat(bytes / 4)}`,
    'latin1',
  );
}

export const npy: Target = {
  ...tableOf('a.npy', [
    array("'<f8'", '2, 2', 32),
    array("'>i2'", '2, 3, 1', 12, 'True'),
    array("'|b1'", '4,', 4),
    array("'<f2'", '', 4),
    array("[('t', '<f4'), ('p', '<u2', (2,)), ('', '|V4')]", '2,', 24),
    array("[('a', '<i8'), ('b', '<i4'), ('c', '<i4'), ('d', '<i4'), ('name', '<U2')]", '1,', 28),
  ]),
  read(source) {
    // The length of the header follows what was done to it, as if a program had written it so.
    const end = source.bytes.indexOf(10, 10) - 9;
    if (end > 0 && end < 65536 && source.bytes.length % 2) source.bytes.set([end & 255, end >> 8], 8);
    return tableOf('a.npy', []).read(source);
  },
};

export const xyz: Target = {
  file: 'a.xyz',
  seeds: [
    '2\nwater t=0\nO 0 0 0\nH 0.96 0 0\n2\nt=1\nO 0 0 0\nH 0 0,96 0\n',
    '2\nLattice="5 0 0 0 5 0 0 0 5" Properties=id:I:1:species:S:1:pos:R:3 Time=2\n1 C 0 0 0\n2 8 1.2 0 1*^-2\n',
  ],
  read({ bytes, file, host }) {
    parseXyz(decodeText(bytes, file), file);
    return () =>
      play(
        film(async (stage) => void stage.add(await molecule(file))),
        { host },
      );
  },
};

const curveOf = (members: string): string => `{"format": "kinora-curve", "version": 1,\n${members}}`;
const keysOf = (...values: string[]): string =>
  `"keys": [\n${values.map((value, i) => `{"time": ${i}, "value": ${value}}`).join(',\n')}]`;

export const curve: Target = {
  file: 'a.curve',
  seeds: [
    curveOf(
      `"curve": "catmull-rom", ${keysOf('[0, 0, 0]', '[1, 3, 0], "tension": 0.5', '[2, 0, 0]')},\n"timing": {"curve": "cubic", ${keysOf('0', '1')}}`,
    ),
    curveOf(`"type": "color", "curve": "linear", ${keysOf('"red"', '[0, 1, 0, 0.5]')}`),
    curveOf(`"type": "rotation", "curve": "b-spline", ${keysOf('[0, 0, 0, 1]', '[0, 1, 0, 0]')}`),
    curveOf(`"type": "transform", "curve": "bezier", ${keysOf('{"position": [1, 2, 3]}', '{"scale": [2, 2, 2]}')}`),
    curveOf(`"curve": "step", ${keysOf('{"a": 1, "b": "x"}', '{"a": 2, "b": "y"}')}`),
    curveOf(`"curve": "bezier", ${keysOf('1, "after": 2', '3, "before": 2')}`),
    'time,x,y,z,note\n0,0,0,0,start\n1,1,2,0,\n2.5,2,0,1,end\n',
  ],
  usedOneIn: 1,
  read({ bytes, file }) {
    const read = readCurve(bytes, file);
    return () => [read.start, (read.start + read.end) / 2, 0.3, read.end].map((t) => read.at(t));
  },
};
