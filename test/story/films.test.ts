// Scripts together with TypeScript, and cyberscripts.
import type { Sample } from 'kinora';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folder.ts';
import { near } from './play.ts';

type Folder = ReturnType<typeof folderWith>;

async function sampled(folder: Folder, args: string): Promise<Sample[]> {
  const { status, stdout, stderr } = await folder.kinora(`sample ${args}`);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const SLIDE = `import { film } from 'kinora';
export default film((stage) => {
  stage.play(stage.param<any>('thing', undefined).to({ position: [stage.param('far', 1), 0, 0] }, { lasts: 2, ease: 'linear' }));
});`;

const TYPES = `import { cone, mul } from 'kinora';
import { objectType, storyTypes } from 'kinora/story';
export default storyTypes(objectType({
  name: 'Rocket',
  help: 'A cone that grows with its fuel.',
  labels: { fuel: { type: 'real', help: 'In tonnes.', initial: 1 } },
  verbs: { lands: { help: 'Comes down.', labels: {}, play: (rocket) => rocket.to({ position: [0, 0, 0] }) } },
  make: ({ fuel }) => cone({ height: mul(fuel, 2) }),
}));`;

test('a script runs a film, and a film a script', async () => {
  const folder = folderWith({
    'slide.ts': SLIDE,
    'a.story': 'VAR SPHERE s; ANIREAL size; AT 1: s set radius size; RUN "slide" ARG thing := s, far := 8;',
    'outer.ts': `import { film, sphere, time } from 'kinora';
      export default film(async (stage) => {
        await stage.run('a.story', { lasts: 26, params: { S: stage.add(sphere().named('mine')), size: time } });
      });`,
  });
  const [middle, end] = await sampled(folder, 'a.story --at 2,end --set size=1');
  expect([middle.objects.s.position, end.t]).toEqual([near([4, 0, 0]), 3]);
  const [{ objects }] = await sampled(folder, 'outer.ts --at 4');
  expect(objects.mine.bounds).toEqual([near([0, -4, -4]), near([8, 4, 4])]);
});

test('a type from TypeScript is checked and played like any other', async () => {
  const head = 'USE "types.ts"; VAR ROCKET r;\nAT 0: ';
  const folder = folderWith({
    'types.ts': TYPES,
    'a.story': `${head}r set position [0,9,0] color "red"; r set fuel 3 LASTS 2; AT 2: r lands;`,
    'b.story': `${head}r set feul 3;`,
  });
  const [{ t, objects }] = await sampled(folder, 'a.story --at end');
  expect({ t, ...objects.r }).toMatchObject({
    t: 3,
    properties: { fuel: 3 },
    bounds: [near([-0.5, -3, -0.5]), near([0.5, 3, 0.5])],
  });
  expect((await folder.kinora('check b.story')).stderr).toContain(
    "b.story:2:13: error: ROCKET has no label 'feul'; did you mean 'fuel'?",
  );
});

test('a cyberscript plays back the same, from another folder', async () => {
  const folder = folderWith({
    'film/slide.ts': SLIDE,
    'film/types.ts': TYPES,
    'film/parts/way.csv': 't,x,y,z\n0,0,0,0\n1,1,2,0\n2,3,0,0',
    'film/parts/twig.story': `VAR REAL n; ANIREAL a; BOX b; SPLINE_VAL v; WATCH w;
      AT 0: v couple SPLINE "way" OBJ b; w set value a - (TIME - 1) ^ 2 ^ 1 * -n;
      AT 1: IF n > 1 THEN RUN "twig" LASTS 1.5 ARG n := n - 1, a := a * TIME; ENDIF;`,
    'film/a.story': `USE "types.ts"; VAR REAL count, i; SPHERE s, t; ROCKET r; TEXT words; LINTRAFO l, none; LINTRAFO_VAL v;
      AT 0: LOOP EXIT IF i >= count; i := i + 1; l := l SERIAL TRANS [RANDOM(i), -i, 0] PARALLEL ROT [0,0,1] -30 LASTS i; ENDLOOP;
        v couple LIN l OBJ s; v couple LIN none OBJ r; r set fuel 1 + TIME; words set text "say ""hi""" + NEWLINE + "twice";
      AT 1: RUN "parts/twig" LASTS 6 ARG n := count, a := s.y + TIME; RUN "parts/twig"; RUN "slide" ARG thing := t;`,
    'out/.keep': '',
  });
  expect(await folder.kinora('story flatten film/a.story -o out/flat.story --set count=3')).toMatchObject({
    status: 0,
  });
  const flat = folder.read('out/flat.story').toString();
  expect(flat).not.toMatch(/\b(LOOP|IF)\b/);
  expect(flat.match(/^SCRIPT/gm)).toHaveLength(5);
  const at = '--at 0,1.3,2.1,2.5,4,end';
  expect(await sampled(folder, `out/flat.story ${at}`)).toEqual(
    await sampled(folder, `film/a.story ${at} --set count=3`),
  );
  expect(await folder.kinora('story flatten film/a.story -o film/parts/twig.story')).toMatchObject({ status: 1 });
});
