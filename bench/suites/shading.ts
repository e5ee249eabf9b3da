// Compiled shaders beside the built-in plastic, on a RIB scene of curved surfaces and a floor at 1920x1080.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { load } from '../../src/jobs/inspect.ts';
import { Rasteriser } from '../../src/render/raster/rasteriser.ts';
import { compileShader } from '../../src/shading/compile/shader.ts';
import { cpuSeconds, median, report } from '../harness/index.ts';

const RUNS = 7;

const HEAD = '(float Ka = 1, Kd = 0.5, Ks = 0.5, roughness = 0.1; color specularcolor = 1)';
const SHADERS = {
  called: `surface called${HEAD} {
    normal n = faceforward(normalize(N), I);
    Oi = Os;
    Ci = Os * (Cs * (Ka * ambient() + Kd * diffuse(n)) + specularcolor * Ks * specular(n, -normalize(I), roughness));
  }`,
  spelled: `surface spelled${HEAD} {
    normal n = faceforward(normalize(N), I);
    vector eye = -normalize(I);
    Ci = Cs * Ka * ambient();
    illuminance(P, n, PI / 2) {
      vector way = normalize(L);
      Ci += Cl * (Cs * Kd * way.n + specularcolor * Ks * pow(max(0, n.normalize(way + eye)), 8 / roughness));
    }
    Oi = Os;
    Ci *= Os;
  }`,
};

function sceneWith(shaders: string): string {
  const things = Array.from({ length: 24 }, (_, i) => {
    const shape = i % 2 ? 'Sphere 0.9 -0.9 0.9 360' : 'Torus 0.7 0.25 0 360 360';
    const place = `Translate ${2.2 * (i % 6) - 5.5} 0 ${2.2 * Math.floor(i / 6) - 3}`;
    return `AttributeBegin Color [${(i % 3) / 2} 0.5 ${(i % 5) / 4}] ${place} Rotate ${20 * i} 1 0 0 ${shape} AttributeEnd`;
  });
  return `Format 1920 1080 1 Projection "perspective" "fov" 32 Translate 0 0.3 14 Rotate -35 1 0 0 WorldBegin
    LightSource "ambientlight" 1 "intensity" 0.15
    LightSource "pointlight" 2 "from" [5 4 -6] "intensity" 30
    Attribute "light" "shadows" "on"
    LightSource "distantlight" 3 "from" [-1 2 -1] "to" [0 0 0]
    ${shaders} Polygon "P" [-30 -1 -30 30 -1 -30 30 -1 30 -30 -1 30]
    ${things.join('\n')} WorldEnd`;
}

const folder = mkdtempSync(join(tmpdir(), 'kinora-bench-'));
const rasteriser = await Rasteriser.create();

async function drawingOf(shaders: string): Promise<() => Uint8Array> {
  writeFileSync(join(folder, 'scene.rib'), sceneWith(shaders));
  const take = await load(join(folder, 'scene.rib'));
  const frame = take.at(0);
  return () => rasteriser.drawRgba(frame);
}

/** Each takes its turn in every run, so that a busy machine slows them alike. */
async function secondsOf(drawings: readonly (() => unknown)[]): Promise<number[]> {
  for (const draw of [...drawings, ...drawings]) draw();
  const times = drawings.map((): number[] => []);
  for (let run = 0; run < RUNS; run++) {
    for (const [i, draw] of drawings.entries()) {
      times[i].push(await cpuSeconds(draw));
    }
  }
  return times.map(median);
}

try {
  for (const [name, text] of Object.entries(SHADERS)) writeFileSync(join(folder, `${name}.sl`), text);
  const drawings = [];
  for (const name of ['plastic', 'called', 'spelled']) drawings.push(await drawingOf(`Surface "${name}"`));
  const [builtIn, called, spelled] = await secondsOf(drawings);
  const wood = await cpuSeconds(await drawingOf('Surface "wood"'));
  report('built-in plastic, a frame', 1000 * builtIn, 'ms');
  report("compiled plastic over the built-in's time", called / builtIn, 'x', { atMost: 3 });
  report('the same with its own illuminance loop', spelled / builtIn, 'x', { atMost: 3 });
  report('wood, with three noises and derivatives, a frame', 1000 * wood, 'ms');

  const [wanted, ...others] = drawings.map((draw) => draw().slice());
  const [first, second] = others.map((pixels) =>
    pixels.reduce((most, it, i) => Math.max(most, Math.abs(it - wanted[i])), 0),
  );
  report('compiled plastic, greatest difference from the built-in', first, 'of 255', { atMost: 1 });
  report('the same with its own illuminance loop, greatest difference', second, 'of 255');

  const compiling = await cpuSeconds(() =>
    Array.from({ length: 50 }, () => compileShader({ file: '', text: SHADERS.called })),
  );
  report('compiling plastic', (1000 * compiling) / 50, 'ms');

  writeFileSync(
    join(folder, 'scene.rib'),
    sceneWith('Surface "plastic"').replace('AttributeBegin', 'Displacement "waterbump" $&'),
  );
  const take = await load(join(folder, 'scene.rib'));
  let triangles = 0;
  const displacing = await cpuSeconds(() => {
    for (const { geometry } of take.at(0).views[0].items)
      triangles += 'indices' in geometry ? geometry.indices.length / 3 : 0;
  });
  report('dicing and displacing with three octaves of noise', triangles / 1e6 / displacing, 'million triangles/s');
} finally {
  rmSync(folder, { recursive: true, force: true });
}
