import { decodeText } from '../../../src/formats/text-file.ts';
import { compileStory } from '../../../src/story/compile.ts';
import { play, type Target } from '../target.ts';

const SEEDS = [
  `SCRIPT Main LASTS 4; 'a comment'
VAR SPHERE b; REAL i := 1;
AT 0: LOOP EXIT IF i > 3; i := i + 1;
AT i: b set position [i, SIN(i), 0] LASTS 1; ENDLOOP;`,
  `VAR BOX a; l: LINTRAFO; LINTRAFO_VAL v;
AT 1: l := TRANS [1,0,0] LASTS 2 PARALLEL ROT [0,1,0] 90 SERIAL SCALE 2;
v couple LIN l 'with' OBJ a;
AT 2: v decouple;`,
  `VAR CONE b; BOOLEAN on := TRUE;
AT 0: IF on AND NOT 1 = 2 THEN RUN "sub" LASTS 1 ARG it := b, h := 2; ELSE b disappears; ENDIF;
SCRIPT sub; VAR OBJECT it; REAL h;
AT 0: it set color "red" y h LASTS 1;`,
  `VAR SPHERE a, b; g: GROUP; ANIREAL_VAL w;
AT 0: g set members [a, b];
w couple ANI a.x * TIME ^ 2 MOD 3 OBJ b KEY "radius";
AT 1: a set x 1 LASTS 1 PRIORITY 2;`,
  `VAR BOX truck; CONE hat; CAMERA eye;
AT 0: hat goes to truck offset [0, 0.4, 0] keeps TRUE;
eye goes to truck distance 8 longitude 40;
AT 1: truck turns angle 90 LASTS 1;`,
  `VAR SPHERE ball; SLIDER size; BUTTON mark; REAL n;
AT 0: size set value 0.5 min 0.1 max 1;
ball set radius size.value;
AT mark: n := n + 1; ball set y n;`,
  `VAR TORUS t; SPLINE_VAL s; VECTOR v := [1, 2, 3]; QUATERNION q; STRING c := "te" + "al";
AT 0: q := TURN(v, 30); t set rotation q color c scale 2;
s couple SPLINE "path" OBJ t;
RUN "hop" ARG ball := t;`,
  `VAR POLYHEDRON p; LINE l;
AT 0: p set points [[0,0,0], [1,0,0], [0,1,0]] faces [[0, 1, 2]];
l set points [[0,0,0], [1,1,0]] width 2;
AT 1: p set opacity 0.5 LASTS 1 ease "bounce";`,
  `SCRIPT Fall LASTS 0.2; VAR MASSPOINT m; GRAVITY g; SPRING s;
AT 0: m set position [1, 0, 0] mass 2; g appears;
s set from [0, 0, 0] to m stiffness 5;`,
];

export const story: Target = {
  file: 'a.story',
  seeds: SEEDS,
  neighbours: {
    'path.csv': 't,x,y,z\n0,0,0,0\n1,1,2,3\n',
    'hop.story': 'VAR OBJECT ball; AT 0: ball set opacity 0.5;',
  },
  async read({ bytes, file, host }) {
    const film = await compileStory(decodeText(bytes, file), { host, path: file });
    return () => play(film, { host });
  },
};
