// Each kind of content, said in each language that can say it. All are seen by one camera, and all move.

export interface Content {
  readonly ts: string;
  readonly story: { readonly cast: string; readonly sentences: string };
}

const WEDGE = 'v -1 -1 0\nv 1 -1 0\nv 0 1 0\nv 0 -1 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n';
const PAWN = `AttributeBegin Attribute "identifier" "name" "pawn" Color [1 0.5 0.1] Surface "plastic" Rotate -90 1 0 0
Translate 0 0 -1 Cone 1.6 0.7 360 Disk 0 0.7 360 Translate 0 0 1.5 Sphere 0.4 -0.4 0.4 360 AttributeEnd\n`;

export const ASSETS = { 'wedge.obj': WEDGE, 'pawn.rib': PAWN };

const GLIDE = "{ position: [0.8, 0, 0] }, { ease: 'linear' }";
const glides = (name: string) => `${name} set position [0.8, 0, 0] ease "linear" LASTS 1;`;

export const CONTENTS: Record<string, Content> = {
  shapes: {
    ts: `stage.add(box({ size: 0.8 }).move([-1.2, 0, 0]).color('teal'), line([[-2, -1, 0], [2, -1, 0]], { width: 1.5 }).color('gold'));
      stage.play(stage.add(sphere({ radius: 0.6 }).color('tomato')).to(${GLIDE}));`,
    story: {
      cast: 'BOX crate; LINE rail; SPHERE ball;',
      sentences: `crate set size 0.8 position [-1.2, 0, 0] color "teal"; ball set radius 0.6 color "tomato";
        rail set points [[-2, -1, 0], [2, -1, 0]] width 1.5 color "gold"; ${glides('ball')}`,
    },
  },
  text: {
    ts: `stage.add(tex('E = mc^2', { size: 0.9 }).move([0, -0.7, 0]).color('gold'));
      stage.play(stage.add(text('Mass', { size: 0.9 }).color('tomato')).to(${GLIDE}));`,
    story: {
      cast: 'FORMULA law; TEXT word;',
      sentences: `law set text "E = mc^2" size 0.9 position [0, -0.7, 0] color "gold";
        word set text "Mass" size 0.9 color "tomato"; ${glides('word')}`,
    },
  },
  plots: {
    ts: `const wave = area((x) => 2 + Math.sin(x), { color: 'tomato' });
      stage.play(stage.add(axes({ size: [2.6, 1.8], x: 'x', y: 'y' }, wave)).to(${GLIDE}));`,
    story: {
      cast: 'AREA wave; AXES frame;',
      sentences: `wave set formula 2 + SIN(x) color "tomato";
        frame set members [wave] size [2.6, 1.8] x_label "x" y_label "y"; ${glides('frame')}`,
    },
  },
  physics: {
    ts: `stage.add(rigid(box({ size: 0.9 }).color('tomato'), { at: [-1, 0, 0], velocity: [2, 3.5, 0] }), gravity());`,
    story: {
      cast: 'BOX crate; GRAVITY pull;',
      sentences: 'crate set size 0.9 color "tomato" position [-1, 0, 0] velocity [2, 3.5, 0]; pull appears;',
    },
  },
  morphs: {
    ts: `const shape = morph(box({ size: 1.8 }).color('teal'), sphere({ radius: 0.5 }).color('tomato'), 0);
      stage.play(stage.add(shape).to({ amount: 1 }, { ease: 'linear' }));`,
    story: {
      cast: 'BOX cube; SPHERE ball; MORPH shape;',
      sentences: `cube set size 1.8 color "teal"; ball set radius 0.5 color "tomato";
        shape set from cube to ball; shape set amount 1 ease "linear" LASTS 1;`,
    },
  },
  people: {
    ts: `const pat = stage.add(person({ sex: 'female' }).move([0, -0.9, 2]));
      stage.play(pat.reach([-0.75, 0.6, 2.1], { lasts: 0.5 }));`,
    story: {
      cast: 'PERSON pat;',
      sentences: 'pat set sex "female" position [0, -0.9, 2]; pat reaches target [-0.75, 0.6, 2.1] LASTS 0.5;',
    },
  },
  models: {
    ts: `stage.play(stage.add((await model('wedge.obj')).color('teal')).to(${GLIDE}));`,
    story: { cast: 'MODEL wedge;', sentences: `wedge set file "wedge.obj" color "teal"; ${glides('wedge')}` },
  },
  RIB: {
    ts: `stage.play(stage.add(await rib('pawn.rib')).to(${GLIDE}));`,
    story: { cast: 'MODEL pawn;', sentences: `pawn set file "pawn.rib"; ${glides('pawn')}` },
  },
};

const IMPORTS = `import { ambient, box, film, line, model, sphere, sun, tex, text } from 'kinora';
import { person } from 'kinora/human';
import { morph } from 'kinora/morph';
import { gravity, rigid } from 'kinora/physics';
import { area, axes } from 'kinora/plot';
import { rib } from 'kinora/rib';`;

const SETTINGS = "{ duration: 1, fps: 2, size: [240, 160], background: 'black' }";

export const typeScriptFilm = (body: string) => `${IMPORTS}
export default film(${SETTINGS}, async (stage) => {
  stage.camera({ at: [0, 0.5, 6], lookAt: [0, 0, 0], fov: 35 });
  stage.add(sun({ from: [1, 2, 4], shadows: false }), ambient());
  ${body}
});`;

export const storyFilm = ({ cast, sentences }: Content['story']) =>
  `SCRIPT Cell LASTS 1 fps 2 size [240, 160] background "black";
VAR CAMERA eye; SUN key; AMBIENT fill; ${cast}
AT 0: eye set position [0, 0.5, 6] target [0, 0, 0] fov 35;
  key set from [1, 2, 4] shadows FALSE; fill appears;
  ${sentences}`;

/** Shows an exported GLB through its own camera and lights. Ambient light is left to the viewer. */
export const glbViewer = (file: string) => `${IMPORTS}
export default film(${SETTINGS}, async (stage) => {
  const scene = await model('${file}', { loop: false });
  stage.add(scene, ambient());
  stage.camera(scene.camera());
});`;
