import { describe, expect, test } from 'vitest';
import { near, open } from './play.ts';

const HOP = `VAR SPHERE ball; REAL h := 1; LINTRAFO_VAL v;
AT 0: v couple LIN TRANS [0,h,0] LASTS 1 SERIAL TRANS [0,-h,0] LASTS 1 OBJ ball;`;

describe('values', () => {
  test.each([
    ['1 + 2 * 3 - 4 / 8', 6.5],
    ['-2 ^ 2 + 2 ^ 3 ^ 2 + 2 ^ -1', 508.5],
    ['-7 MOD 3', 2],
    ['SIN(PI / 6) + unset', expect.closeTo(0.5, 12)],
    ['CHOOSE(NOT 1 > 2 AND ("a" + 1 = "a1" OR 1 / 0 > 0), 5, 6)', 5],
    ['2 * [1,2,3] - CROSS([1,0,0], [0,1,0])', [2, 4, 5]],
    ['TURN([0,0,1], 45) * TURN([0,0,1], 45) * [1,0,0]', near([0, 1, 0])],
    ['(TURN([0,0,1], 45 * TIME) * [TIME,0,0]).y', expect.closeTo(2, 12)],
    ['CHOOSE(TIME > 1, 10 * TIME, 0)', 20],
  ])('%s', async (expression, expected) => {
    const { values } = await open(`VAR WATCH w; REAL unset; AT 0: w set value ${expression};`);
    expect(values(2).w).toEqual(expected);
  });

  test('an anireal keeps the values that its variables had', async () => {
    const { values } = await open(`VAR WATCH w; ANIREAL a; REAL n;
      AT 0: LOOP n := n + 1; EXIT IF n > 500; a := a + TIME / n ^ 2; ENDIF; w set value a;`);
    expect(values(3).w).toBeCloseTo(3 * (Math.PI ** 2 / 6 - 1 / 500.5), 6);
  });

  test('moments go by their time, and a loop can make more', async () => {
    const { at, take } = await open(`VAR s: SPHERE; r, i: REAL;
      AT 1: s set radius r;
      AT 0: r := 3; LOOP i := i + 1; EXIT IF i > 4; AT i: s set x i; ENDLOOP;`);
    expect(at(2.5).s.bounds).toEqual([near([-1, -3, -3]), near([5, 3, 3])]);
    expect(take.duration).toBe(4);
  });

  test('--set gives variables in any letter case', async () => {
    const script =
      'VAR SPHERE s; VECTOR Place; BOOLEAN far; REAL k := 2; AT 0: IF far THEN s set position k * place; ENDIF;';
    const { at } = await open(script, {}, { place: '1,2,3', FAR: 'true' });
    expect(at(0).s.position).toEqual([2, 4, 6]);
  });
});

describe('being on stage', () => {
  test('from appears, or from the first message, or never', async () => {
    const { at, take } = await open(`SCRIPT S LASTS 9; VAR SPHERE a, b, c;
      AT 1: a set radius 2; b set radius 2; AT 2: a appears; AT 3: a disappears; AT 4: a appears; AT 5: a disappears LASTS 1;`);
    const seen = (name: string) => [0, 1, 2, 3, 4, 5.5, 6].map((t) => Number(at(t)[name].visible)).join('');
    expect(['a', 'b', 'c'].map(seen)).toEqual(['0010110', '0111111', '0000000']);
    expect(take.warnings).toMatchObject([
      { message: expect.stringContaining("'c'"), location: { line: 1, column: 36 } },
    ]);
  });

  test('members move within their group', async () => {
    const { at } = await open(`VAR GROUP g; BOX a; SPHERE b;
      AT 0: a set position [1,0,0]; g set members [a, b] position [0,5,0];
      AT 1: a set position [2,0,0] LASTS 2 ease "linear"; b disappears;`);
    expect(at(2)).toMatchObject({ 'g/a': { position: near([1.5, 5, 0]) }, 'g/b': { visible: false } });
  });

  test('cameras cut and move', async () => {
    const { take } = await open(`VAR CAMERA a, b; BOX s;
      AT 0: s appears; a set position [0,0,5]; b set position [5,0,0]; a appears;
      AT 1: b appears; AT 2: a appears; a set position [0,0,9] LASTS 2;`);
    const eye = (t: number) => [...take.at(t).views[0].camera.matrix].slice(12, 15);
    expect([0, 1, 3].map(eye)).toEqual([near([0, 0, 5]), near([5, 0, 0]), near([0, 0, 7])]);
  });

  test.each([
    ['AT 3: s appears;', 3],
    ['AT 3: s set radius 2 LASTS 2;', 5],
    ['AT 1: w couple ANI TIME OBJ s KEY "radius";', 11],
    ['AT 1: w couple ANI TIME OBJ s KEY "radius"; AT 2: w decouple;', 2],
    ['AT 1: w couple ANI TIME OBJ s KEY "mass"; AT 2: s set mass 1 PRIORITY 1;', 2],
    ['AT 1: s set velocity [1,0,0];', 11],
    ['AT 1: s set radius TIME; AT 4: s disappears;', 4],
  ])('the span of %s', async (sentences, span) => {
    expect((await open(`VAR SPHERE s; ANIREAL_VAL w; ${sentences}`)).take.duration).toBe(span);
  });
});

test('objects are placed relative to others, and to their parts', async () => {
  const { at, take } = await open(`VAR BOX truck, moon; CONE hat; CAMERA eye; CHAIN arm; LAMP lamp;
      AT 0: arm set links [[0,3,0]]; moon goes to arm part "tip"; lamp moves to arm by [0,9,0];
            hat goes to truck offset [0,1,2] keeps TRUE; eye goes to truck distance 8 longitude 90;
      AT 1: truck turns angle 90; truck moves by [0,0,2] along truck LASTS 2;
            moon turns angle 180 axis [0,0,1] about [0,0,0] LASTS 2;
      AT 3: eye moves by [0,1,0]; moon faces target [5,-3,0]; truck orients longitude 180;`);
  expect(at(2)).toMatchObject({
    truck: { position: near([1, 0, 0]) },
    hat: { position: near([3, 1, 0]) },
    moon: { position: near([-3, 0, 0]) },
    lamp: { position: near([0, 9, 0]) },
  });
  expect(at(3).hat.position).toEqual(near([2, 1, -2]));
  expect([...take.at(3).views[0].camera.matrix].slice(8, 15)).toEqual(near([1, 0, 0, 0, 8, 1, 0]));
});

describe('messages that meet', () => {
  test('a valuator gives way only to a set that outranks it', async () => {
    const { at, take } = await open(`VAR SPHERE s; ANIREAL_VAL w;
      AT 0: w couple ANI TIME OBJ s KEY "MASS" PRIORITY 1;
      AT 1: s set mass 50 PRIORITY 1;
      AT 2: s set mass 60 PRIORITY 2; s set mass 70;
      AT 3: w decouple;`);
    expect([1.5, 2, 3].map((t) => at(t).s.properties.mass)).toEqual([1.5, 60, 60]);
    expect(take.warnings).toMatchObject([{ location: { line: 3 } }]);
  });

  test('each coordinate, and each part of a pose, can have its own valuator', async () => {
    const { at } = await open(`VAR SPHERE s; ANIREAL_VAL a, b; LINTRAFO_VAL v;
      AT 0: s set position [0,0,7]; a couple ANI TIME OBJ s KEY "x"; v couple LIN SCALE [3,1,1] LASTS 4 OBJ s;
      AT 1: b couple ANI TIME * TIME OBJ s KEY "y"; AT 2: a decouple;`);
    expect(at(3).s).toMatchObject({ position: near([2, 9, 7]), scale: near([2.5, 1, 1]) });
  });

  test.each(['MASSPOINT', 'SPHERE'])('forces on a %s add', async (type) => {
    const { at } = await open(`VAR ${type} m; GRAVITY g, h;
      AT 0: m set mass 2 force [4,0,0]; m set force [0,0,8]; g appears; h set acceleration [1,0,0];`);
    expect(at(2).m.position).toEqual(near([6, -19.62, 8]));
  });

  test('a value may read the object that it is for', async () => {
    const { at } = await open(`VAR BOX b; AT 0: b set position [TIME,0,0] rotation TURN([0,0,1], 90 * b.x);
      AT 2: b set position b.position + [0,4,0] LASTS 2;`);
    expect(at(1).b.rotation).toEqual(near([0, 0, Math.SQRT1_2, Math.SQRT1_2]));
    expect(at(3).b.position).toEqual(near([2, 2, 0]));
  });

  test('solids collide once their script has physics', async () => {
    const { at } = await open(`VAR SPHERE a, b; AT 0: a set position [-3,0,0] velocity [2,0,0] bounce 1; b appears;`);
    expect([at(1.5).a.position[0], at(1.5).b.position[0]]).toEqual(near([-2, 2], 1));
  });

  test('a force can go and come back', async () => {
    const { at } = await open(`VAR MASSPOINT m; GRAVITY g;
      AT 0: m appears; g set acceleration 2; g appears; AT 1: g disappears; AT 2: g appears;`);
    expect(at(3).m.position).toEqual(near([0, -6, 0]));
    expect([0.5, 1.5, 2.5].map((t) => at(t).g.visible)).toEqual([true, false, true]);
  });

  test.each(['MASSPOINT', 'SPHERE'])(
    'a valuator takes a %s from physics where it is, and gives it back',
    async (type) => {
      const { at } = await open(`VAR ${type} m; GRAVITY g; LINTRAFO_VAL v;
      AT 0: m appears; g set acceleration 2; AT 1: v couple LIN TRANS [4,0,0] LASTS 1 OBJ m; AT 3: v decouple;`);
      expect([1.5, 2.5, 4].map((t) => at(t).m.position)).toEqual([
        near([2, -1, 0]),
        near([4, -1, 0]),
        near([4, -2, 0]),
      ]);
    },
  );

  test('a spring has the period of its strength and mass', async () => {
    const { at } = await open(`VAR MASSPOINT m; SPRING s;
      AT 0: m set position [3,0,0] mass 2; s set first_tie [0,0,0] second_tie m length 2 strength 8;`);
    expect(at(1).m.position).toEqual(near([2 + Math.cos(2), 0, 0], 4));
  });

  test('a mass of 0 is an error only under a force', async () => {
    const { at } = await open('VAR SPHERE s; AT 0: s set mass 0;\nAT 1: s set force [1,0,0];');
    expect(at(0.5).s.properties.mass).toBe(0);
    expect(() => at(2)).toThrow(/mass is 0/);
  });

  test('a constraint works both ways', async () => {
    const { at } = await open(`VAR SPHERE a, b; CONSTRAINT c; LINTRAFO_VAL v;
      AT 0: c set left b.position right a.position + [2,0,0]; v couple LIN TRANS [0,2,0] LASTS 2 OBJ a;
      AT 2: v decouple; AT 3: b set position [9,9,9] LASTS 1; AT 5: c disappears; a set x 0;`);
    expect(at(1).b.position).toEqual(near([2, 1, 0]));
    expect(at(4).a.position).toEqual(near([7, 9, 9]));
    expect(at(5)).toMatchObject({ a: { position: near([0, 9, 9]) }, b: { position: near([9, 9, 9]) } });
  });

  test('a constraint leaves a body to physics, and a fixed mass point stays', async () => {
    const { at, values } = await open(`VAR MASSPOINT bob, top; SPHERE b; GRAVITY g; CONSTRAINT c; WATCH w;
      AT 0: g set acceleration 2; top set fixed TRUE; w set value DISTANCE(top, bob);
            c set left b.position right bob.position + [5,0,0];`);
    expect(at(1)).toMatchObject({ bob: { position: near([0, -1, 0]) }, b: { position: near([5, -1, 0], 4) } });
    expect(values(2).w).toBeCloseTo(4, 6);
  });

  test('a chain reaches, or takes its angles', async () => {
    const { at } = await open(`VAR CHAIN a, b; OBJECT goal;
      AT 0: a set links [[1,0,0],[1,0,0]] target goal; goal set position [1,0.5,0];
      b set links [[1,0,0],[1,0,0]] angles [90, -90] position [0,0,3];`);
    expect(at(0)).toMatchObject({
      'a/tip': { position: near([1, 0.5, 0], 5) },
      'b/tip': { position: near([1, 1, 3]) },
    });
  });
});

describe('subscripts', () => {
  test('their own objects are named by their runs, and last as long', async () => {
    const { at, take } = await open('AT 1: RUN "parts/Hop" LASTS 4; RUN "parts/hop.story" ARG H := 3;', {
      'parts/hop.story': HOP,
    });
    expect(at(2)).toMatchObject({
      'hop#1/ball': { position: near([0, 0.5, 0]) },
      'hop#2/ball': { position: near([0, 3, 0]) },
    });
    expect([at(4)['hop#2/ball'].visible, take.duration]).toEqual([false, 5]);
  });

  test('recursion nests local time', async () => {
    const { at } = await open(`AT 0: RUN "tick" LASTS 8 ARG n := 2;
      SCRIPT tick LASTS 4; VAR REAL n; SPHERE s;
      AT 0: s set mass TIME; AT 2: IF n > 0 THEN RUN "tick" LASTS 2 ARG n := n - 1; ENDIF;`);
    const masses = Object.entries(at(7)).map(([name, { properties }]) => [name, properties.mass]);
    expect(masses).toEqual([
      ['tick#1/s', 3.5],
      ['tick#1/tick#1/s', 3],
      ['tick#1/tick#1/tick#1/s', 2],
    ]);
  });

  test("an anireal that is passed keeps its caller's time", async () => {
    const { at } = await open(`VAR SPHERE s; AT 10: RUN "grow" LASTS 1 ARG it := s, a := TIME;
      SCRIPT grow LASTS 100; VAR OBJECT it; ANIREAL a; AT 0: it set position [a, TIME, 0];`);
    expect(at(10.5).s.position).toEqual(near([10.5, 50, 0]));
  });

  test('priorities hold across scripts, and a valuator ends with its script', async () => {
    const { at } = await open(
      'VAR SPHERE s; AT 0: RUN "hop" ARG ball := s; AT 0.5: s set position [5,5,5]; AT 2: s set position [1,1,1];',
      { 'hop.story': HOP },
    );
    expect([1, 2].map((t) => at(t).s.position)).toEqual([near([0, 1, 0]), [1, 1, 1]]);
  });

  test("a caller's forces and floor reach its subscripts", async () => {
    const { at } =
      await open(`SCRIPT Main LASTS 9; VAR GRAVITY g; FLOOR f; AT 0: g set acceleration 2; f appears; AT 1: RUN "throw";
      SCRIPT throw LASTS 5; VAR BOX b; AT 0: b set position [0,4.5,0];`);
    expect([2, 5].map((t) => at(t)['throw#1/b'].position[1])).toEqual(near([3.5, 0.5], 1));
    expect([0, 3, 7].map((t) => at(t)['throw#1/b'].visible)).toEqual([false, true, false]);
  });

  test.each(['', 'LASTS 4'])("a subscript's force acts on what is passed to it, and no more %s", async (lasts) => {
    const { at } = await open(`VAR MASSPOINT m, other; AT 0: m appears; other appears; RUN "drop" ${lasts} ARG p := m;
      SCRIPT drop LASTS 2; VAR MASSPOINT p; GRAVITY g; AT 0: g set acceleration 2;`);
    expect(at(1)).toMatchObject({ m: { position: near([0, -1, 0]) }, other: { position: [0, 0, 0] } });
  });

  test("a stretched subscript falls at its own pace, onto its caller's floor", async () => {
    const { at } =
      await open(`VAR GRAVITY g; FLOOR f; AT 0: g set acceleration 2; f appears; AT 1: RUN "throw" LASTS 10;
      SCRIPT throw LASTS 5; VAR BOX b; AT 0: b set position [0,4.5,0];`);
    expect([3, 10].map((t) => at(t)['throw#1/b'].position[1])).toEqual(near([3.5, 0.5], 1));
  });

  test('what a subscript only sets up stays', async () => {
    const { at } = await open('SCRIPT A LASTS 3; AT 1: RUN "trees"; SCRIPT trees; VAR CONE tree; AT 0: tree set x 2;');
    expect([0, 2].map((t) => at(t)['trees#1/tree'])).toMatchObject([
      { visible: false },
      { visible: true, position: [2, 0, 0] },
    ]);
  });

  test('physics runs in local time', async () => {
    const { at } = await open(
      'AT 1: RUN "fall" LASTS 5; SCRIPT fall; VAR MASSPOINT m; GRAVITY g; AT 0: m appears; g appears;',
    );
    expect(at(2)['fall#1/m'].position).toEqual(near([0, -19.62, 0]));
  });

  test('a JSON curve comes before a CSV one, and CSV may hold one number', async () => {
    const { keys, writeCurve } = await import('kinora');
    const files = {
      'c.json': writeCurve(
        keys([
          [0, [0, 0, 0]],
          [2, [4, 0, 0]],
        ]),
      ),
      'c.csv': 'time,x,y,z\n0,9,9,9\n1,9,9,9',
      'm.csv': 't,m\n0,1\n4,5',
    };
    const { at, take } = await open(
      'VAR SPHERE s; SPLINE_VAL v; AT 1: v couple SPLINE "c" OBJ s; v couple SPLINE "m" OBJ s KEY "mass";',
      files,
    );
    expect(at(2).s).toMatchObject({ position: near([2, 0, 0]), properties: { mass: expect.closeTo(2) } });
    expect(take.duration).toBe(5);
  });
});

test('letter case, a BOM, CRLF and curly quotes make no difference', async () => {
  const script =
    "SCRIPT A; 'it's a test,\nover two lines'\nVAR SPHERE s; ANIREAL_VAL v;\nAT 0: v couple ANI -1 + 3 * TIME 'with' OBJECT s 'by' KEY \"mass\";\n";
  const curly = script
    .replace(/'([^']*)'/g, '‘$1’')
    .replace(/"(.*)"/, '“$1”')
    .replace('-', '–');
  for (const variant of [
    script,
    script.toLowerCase(),
    `\ufeff${script.replaceAll('\n', '\r\n')}`,
    curly,
    script.replaceAll(' ', '\u00a0'),
  ]) {
    expect((await open(variant)).at(1).s.properties.mass).toBe(2);
  }
});
