// What shaders can learn of each other and of the renderer.
import { BATCH } from '../../scene/shaders.ts';
import { isTriple } from '../compile/values.ts';
import { numberOfString } from '../strings.ts';
import type { Asking, Service, Services } from './asking.ts';
import type { Binding } from './binding.ts';
import { blendAt } from './vertex-values.ts';

type Found = readonly number[] | string | undefined;

/** Says that a value was found, if it suits the variable that was offered. */
function replyWith({ question }: Asking, found: Found): readonly number[] {
  const { type, size } = question.args[question.args.length - 1];
  const values = typeof found === 'string' ? [numberOfString(found)] : found;
  const fits = values?.length === size && (typeof found === 'string') === (type === 'string');
  return fits ? [1, ...values] : [0];
}

/** A parameter's value. An output has that which it was left with, if its shader has run. */
function parameterOf(asking: Asking, binding: Binding | undefined, hasRun: boolean): void {
  const { job, firstLane, question } = asking;
  const parameter = binding?.code.parameters.get(asking.text(0));
  const { type, size } = question.args[1];
  const fits = parameter?.size === size && (parameter.type === type || (isTriple(type) && isTriple(parameter.type)));
  if (!binding || !fits) {
    asking.answerAll([0]);
    return;
  }
  const { planes = 0, isOutput, usual } = parameter;
  const whole = binding.givenFor(parameter) ?? usual;
  if (!(isOutput && hasRun)) {
    asking.answerAll(whole ? [1, ...whole] : [0]);
    return;
  }
  asking.answerAll([1]);
  const first = (binding.block + planes) / 4 + firstLane;
  for (let i = 0; i < 4 * size; i++)
    asking.answer(1 + (i >> 2), i & 3, job.machine.floats[first + (i >> 2) * BATCH + (i & 3)]);
}

/** The name under which a displaced mesh carries an output of its shader. */
export const displacedName = (name: string): string => `displacement:${name}`;

function ofDisplacement(asking: Asking): void {
  const { job, firstLane, question } = asking;
  const { size } = question.args[1];
  const mesh = job.batch?.mesh;
  const values = mesh?.variables?.[displacedName(asking.text(0))];
  if (!mesh || values?.length !== (size * mesh.positions.length) / 3) {
    parameterOf(asking, job.bind(job.programs.displacement), false);
    return;
  }
  asking.answerAll([1]);
  for (let i = 0; i < 4 * size; i++)
    asking.answer(1 + (i >> 2), i & 3, blendAt(job, values, size, i >> 2, firstLane + (i & 3)));
}

/** What holds for a whole item is looked up once for it. `index` is that of the fact's name, which is the last. */
const facts =
  (find: (asking: Asking) => Readonly<Record<string, Found>>, index = 0): Service =>
  (asking) => {
    const { job, question, speaker } = asking;
    const [first, last] = [asking.float(0, speaker), asking.float(index, speaker)];
    let told = job.told.get(question);
    if (told?.first !== first || told.last !== last || told.binding !== asking.binding) {
      const [known, name] = [find(asking), asking.text(index)];
      const reply = replyWith(asking, Object.hasOwn(known, name) ? known[name] : undefined);
      told = { first, last, binding: asking.binding, reply };
      job.told.set(question, told);
    }
    asking.answerAll(told.reply);
  };

function ofRay(asking: Asking): void {
  const { batch, points } = asking.job;
  const name = asking.text(0);
  for (let lane = 0; lane < 4; lane++) {
    const level = batch?.levels?.[points[asking.firstLane + lane]] ?? 0;
    const type = batch?.isShadow ? 'transmission' : level > 0 ? 'specular' : 'camera';
    const reply = replyWith(asking, name === 'depth' ? [level] : name === 'type' ? type : undefined);
    for (const [index, value] of reply.entries()) asking.answer(index, lane, value);
  }
}

function isInCategory(asking: Asking): boolean {
  const light = asking.job.lightAt(asking.record);
  const own = light?.code.parameters.get('__category');
  const [number = 0] = (own && (light?.givenFor(own) ?? own.usual)) ?? [];
  const isListed = (name: string): boolean => asking.job.categoriesOf(number).includes(name);
  const wanted = asking.text(0).trim();
  return wanted === '' || (wanted.startsWith('-') ? !isListed(wanted.slice(1)) : isListed(wanted));
}

export const MESSAGES: Services = {
  surface: (asking) =>
    parameterOf(asking, asking.job.bind(asking.job.programs.surface), asking.binding.code.kind === 'volume'),
  atmosphere: (asking) => parameterOf(asking, asking.job.bind(asking.job.programs.atmosphere), false),
  incident: (asking) => parameterOf(asking, asking.job.bind(asking.job.programs.exterior), false),
  opposite: (asking) => parameterOf(asking, asking.job.bind(asking.job.programs.interior), false),
  lightsource: (asking) => parameterOf(asking, asking.job.lightAt(asking.record), true),
  displacement: ofDisplacement,
  category: (asking) => asking.answerAll([Number(isInCategory(asking))]),
  shadername(asking): void {
    const { binding, job, question } = asking;
    const kind = question.args.length > 0 ? asking.text(0) : binding.code.kind;
    const other =
      kind === 'lightsource'
        ? job.lightAt(asking.record)?.shader
        : Object.entries(job.programs).find(([it]) => it === kind)?.[1];
    const shader = kind === binding.code.kind ? binding.shader : other;
    asking.answerAll([numberOfString(shader?.program?.name ?? '')]);
  },
  attribute: facts(({ job: { programs, batch } }) => ({
    ShadingRate: [programs.shadingRate ?? 1],
    Sides: [batch?.item.material.oneSided ? 1 : 2],
    Matte: [0],
    'identifier:name': batch?.item.name ?? '',
  })),
  option: facts(({ job: { camera, batch } }) => ({
    Format: [...camera.size, camera.camera.stretch ?? 1],
    DeviceResolution: [...camera.size, camera.camera.stretch ?? 1],
    FrameAspectRatio: [((camera.camera.stretch ?? 1) * camera.size[0]) / camera.size[1]],
    CropWindow: [0, 1, 0, 1],
    Clipping: camera.clipping,
    'kinora:traces': [Number(batch?.trace !== undefined)],
  })),
  rendererinfo: facts(() => ({ renderer: 'Kinora', version: [3, 2, 0, 0], versionstring: '3.2' })),
  rayinfo: ofRay,
  textureinfo: facts((asking) => {
    const image = asking.binding.shader.textures?.get(asking.text(0));
    return image ? { resolution: [image.width, image.height], type: 'texture', channels: [4], exists: [1] } : {};
  }, 1),
};
