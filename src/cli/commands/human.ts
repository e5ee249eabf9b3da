import { type Command, Option } from 'commander';
import { examples, parseNumber, parseSize } from '../flags.ts';

const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];
const lowerCase = (text: string): string => text.trim().toLowerCase();
const sexNamed = (text: string): string =>
  lowerCase(text)
    .replace(/^(f|wom[ae]n)$/, 'female')
    .replace(/^(m|m[ae]n)$/, 'male');

function sizing(command: Command): Command {
  return command
    .optionsGroup('Who:')
    .option('--sex <sex>', 'female or male (default: both together)', sexNamed)
    .option('--percentile <0-100>', 'of stature, or of --measure', (text) => parseNumber(text.replace(/(th|%)$/, '')))
    .option(
      '--measure <name[=value]>',
      'rank by this measure; or fix it, as span=1.8, span=180cm or span=p95',
      repeated,
    )
    .option('--stature <length>', 'short for --measure stature=LENGTH')
    .option('--segment <name=value>', 'fix upperArm, forearm, hand, thigh, shank, foot, trunk or shoulders', repeated)
    .option('--person <id>', 'one person of the survey')
    .option('--suit <suit>', 'coverall, winter, space, or figures: thickness=3cm,mobility=0.8')
    .option('--survey <file>', "ANSUR's CSV or your own; may be repeated (default: ANSUR II, built in)", repeated)
    .option(
      '--column <measure=column[:unit]>',
      "which of a survey's columns holds a measure, the sex or the id",
      repeated,
    )
    .option('--where <condition>', 'select people, as in "age >= 30 and stature < 170cm"', repeated)
    .optionsGroup('Output:')
    .option('--units <unit>', 'mm, cm, m or in, for lengths given and shown (default: m)', lowerCase)
    .option('--json', 'print JSON, always in metres and degrees')
    .option('--look <look>', 'how a figure is drawn: smooth, polygons or stick', lowerCase)
    .option('--size <WxH>', 'pixels of a picture', parseSize);
}

function posing(command: Command): Command {
  return command
    .optionsGroup('Where:')
    .option('--posture <posture>', 'standing or sitting (default: standing)', lowerCase)
    .option('--seat <height>', 'of the seat (default: set to each sitter)')
    .option('--at <x,y,z>', 'the point of the floor under the pelvis (default: the origin)')
    .option('--facing <degrees>', 'turned from +Z toward +X', parseNumber)
    .option('--angle <joint.motion=degrees>', 'set a joint, as in leftElbow.flexion=90', repeated)
    .option('--model <file>', 'the workplace: STEP, IGES, glTF, OBJ, STL, PLY or RIB')
    .option('--model-units <unit>', "what a model's numbers are, if its format does not say (default: m)", lowerCase)
    .option('--model-up <axis>', "the model's up, y or z", lowerCase);
}

function reaching(command: Command, target: string): Command {
  return posing(sizing(command))
    .optionsGroup('How:')
    .requiredOption('--target <x,y,z|part>', target, repeated)
    .option('--hand <hand>', 'right, left or either (default: right)', lowerCase)
    .addOption(
      new Option('--foot <foot>', 'reach with a leg: right, left or either').argParser(lowerCase).conflicts('hand'),
    )
    .option('--effector <point>', 'fingertip (the default), grip or wrist; ankle, heel or toe', lowerCase)
    .option('--restraint <restraint>', 'shoulder, waist or free (default: free)', lowerCase)
    .option('--fingers <x,y,z>', 'the way that the fingers must point')
    .option('--palm <x,y,z>', 'the way that the palm must then face (default: down)')
    .option('--swivel <degrees>', 'move the elbow outward, with the hand fixed', parseNumber);
}

export function defineHuman(program: Command): void {
  const human = program.command('human').description('size people, and find who can reach what');
  posing(sizing(human.command('size').description("print one person's measures")))
    .optionsGroup('Output:')
    .option('-o, --output <file>', 'a picture or a model of the figure')
    .addHelpText(
      'after',
      examples(
        ['human size --sex female --percentile 5 --units mm', 'a small woman'],
        ['human size --sex male --stature 1.8 --measure weightkg=95 -o man.glb', 'the rest predicted, as a model'],
      ),
    )
    .action(async (flags) => (await import('../human/size.ts')).run(flags));
  reaching(human.command('reach').description('have one person reach for a point'), 'a point, or a part of the model')
    .optionsGroup('Output:')
    .option('-o, --output <file>', 'a picture or a model of the reach')
    .addHelpText(
      'after',
      examples(
        ['human reach --sex male --percentile 50 --target -0.2,1.6,0.5 -o reach.png', 'the right hand is toward -X'],
        ['human reach --posture sitting --restraint shoulder --model cab.step --target horn', 'in a harness'],
      ),
    )
    .action(async (flags) => (await import('../human/reach.ts')).run(flags));
  reaching(
    human.command('fit').description('find what share of a population manages every target'),
    'a point, NAME=x,y,z or a part of the model; may be repeated',
  )
    .option('--clear', 'fail whoever collides with the model (default: only warn)')
    .option('--see', 'fail whoever has a target hidden from them by the model')
    .optionsGroup('Who:')
    .option('--count <people>', 'draw this many people (default: 6068, or those of the survey)', parseNumber)
    .option('--seed <number>', 'draw other people', parseNumber)
    .optionsGroup('Output:')
    .option('-o, --output <file>', 'a report: .html with pictures, or .csv with a row for each person')
    .addHelpText(
      'after',
      examples(
        ['human fit --target shelf=-0.2,1.9,0.4 --restraint waist', 'who reaches a shelf'],
        [
          'human fit --model cab.step --target horn --target brake --posture sitting --survey staff.csv -o cab.html',
          'a study',
        ],
      ),
    )
    .action(async (flags) => (await import('../human/fit.ts')).run(flags));
}
