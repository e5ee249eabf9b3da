// The reference page, from the table of types.
import { capitalised } from '../../math/words.ts';
import { DESCRIPTIONS, VALUE_TYPES } from '../check/shapes.ts';
import { OPERATIONS, type Operation } from '../run/operations.ts';
import { ENTRANCES, LOOK, PRIORITY, RUN_LABELS, SCRIPT_LABELS, TIMING } from '../types/labels.ts';
import { BODY, BODY_VERBS, SOLID } from '../types/physical.ts';
import { PLACING } from '../types/placing.ts';
import { isFixed, type Label, type Labels, type ObjectType, type Verb } from '../types/row.ts';
import { OBJECT_TYPES } from '../types/table.ts';

const code = (text: string): string => `\`${text}\``;
const codes = (texts: readonly string[]): string => texts.map(code).join(', ');

function table(headings: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const lines = [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return rows.length > 0 ? [lines.join('\n')] : [];
}

function takes(label: Label): string {
  const { type, choices, of, degrees, required, readOnly } = label;
  const kind = choices ? choices.map((choice) => `"${choice}"`).join(', ') : DESCRIPTIONS[type];
  return [
    kind,
    of && `a formula in ${codes(of)}`,
    degrees && 'in degrees',
    required && '**needed**',
    readOnly && 'read only',
  ]
    .filter(Boolean)
    .join('; ');
}

function labelTable(labels: Labels, showsChange = true): string[] {
  const rows = Object.entries(labels).map(([name, label]) => [
    codes([name, ...(label.aliases ?? [])]) + (showsChange && isFixed(label) ? ' †' : ''),
    takes(label),
    label.help,
  ]);
  return table(['label', 'takes', ''], rows);
}

const except = (labels: Labels, shared: Labels): Labels =>
  Object.fromEntries(Object.entries(labels).filter(([name, label]) => shared[name] !== label));

function verbSection([name, { help, labels }]: readonly [string, Verb]): string[] {
  return [`${code(name)}: ${help}`, ...labelTable(except(labels, { ...TIMING, ...PRIORITY }), false)];
}

const SHARED = [
  { name: 'what is drawn', link: 'what-is-drawn', labels: LOOK, verbs: ENTRANCES, mark: 'opacity' },
  { name: 'bodies', link: 'all-bodies', labels: BODY, verbs: BODY_VERBS, mark: 'mass' },
  { name: 'solids', link: 'all-solids', labels: except(SOLID, BODY), verbs: {}, mark: 'ghost' },
];

function typeSection({ name, aliases = [], help, labels, verbs }: ObjectType): string[] {
  const groups = SHARED.filter(
    (group) => labels[group.mark] === group.labels[group.mark] && (group.mark !== 'mass' || 'force' in labels),
  );
  const known = Object.assign({}, ...groups.map((group) => group.verbs));
  const notes = [
    help,
    aliases.length > 0 && `Also called ${codes(aliases)}.`,
    groups.length > 0 && `See also ${groups.map((group) => `[${group.name}](#${group.link})`).join(', ')}.`,
    groups.length === 0 && verbs.set && `Verbs: ${codes(Object.keys(verbs))}.`,
  ];
  const own = Object.entries(verbs).filter(
    ([word, { does }]) => !Object.hasOwn(known, word) && (!does || does.includes('couple')),
  );
  return [
    `### ${name}`,
    notes.filter(Boolean).join(' '),
    ...labelTable(except(labels, Object.assign({}, ...groups.map((group) => group.labels)))),
    ...own.flatMap(verbSection),
  ];
}

function operationRow({ name, form, signatures, help }: Operation): string[] {
  const operands = signatures[0].slice(0, -1);
  const written = {
    infix: `a ${name} b`,
    prefix: `${name} a`,
    call: `${name}(${operands.join(', ')})`,
    member: `v.${name}`,
    constant: name,
  };
  return [code(written[form]), [...new Set(signatures.map((signature) => signature.at(-1)))].join(', '), help];
}

/** The reference for some types, as Markdown. */
export function storyReference(types: readonly ObjectType[] = OBJECT_TYPES): string {
  const families = [...new Set(types.map(({ family }) => family))].map((family) => ({
    family,
    members: types.filter((type) => type.family === family),
  }));
  const link = ({ name }: ObjectType): string => `[${name}](#${name.toLowerCase()})`;
  const operations = Object.values(OPERATIONS).flatMap((all) => [...all.values()]);
  return `${[
    '# STORYBOARD reference',
    '<!-- Made from the table in src/story/types by `npx vitest run test/story/generated.test.ts --update`. -->',
    'Every type, label and function. [The tutorial](story.md) shows how they are used, and [the language](story-language.md) gives its rules.',
    ...table(
      ['family', 'types'],
      families.map(({ family, members }) => [family, members.map(link).join(', ')]),
    ),
    'Labels are given with the verb `set`. One marked † keeps its value while the object is on stage; only forces, joints, constraints, cameras and sounds start afresh when it changes. The others can change at any time, can depend on `TIME`, and can be the `KEY` of a valuator.',
    '## Values',
    ...table(
      ['type', ''],
      [...VALUE_TYPES].map(([name, { help }]) => [code(name), help]),
    ),
    ...table(['written', 'gives', ''], operations.map(operationRow)),
    '## SCRIPT',
    ...labelTable(SCRIPT_LABELS, false),
    '## RUN',
    ...labelTable(RUN_LABELS, false),
    '## All messages',
    'Any message may have a `PRIORITY`. `set` and the entrances of what is drawn may take time.',
    ...labelTable({ ...TIMING, ...PRIORITY }, false),
    '## Placing',
    'Whatever has a position takes these verbs, at once or over the time that they last.',
    ...Object.entries(PLACING).flatMap(verbSection),
    ...SHARED.flatMap(({ link: anchor, labels, verbs }) => [
      `## ${capitalised(anchor.replaceAll('-', ' '))}`,
      ...labelTable(labels),
      ...Object.entries(verbs).flatMap(verbSection),
    ]),
    ...families.flatMap(({ family, members }) => [`## ${family}`, ...members.flatMap(typeSection)]),
  ].join('\n\n')}\n`;
}
