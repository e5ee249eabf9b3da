// The pages of docs/reference, made from the doc comments.
import type { Entry, Export } from './surface.ts';

const NOTICE = '<!-- Made from the doc comments by `npm run api`. Do not edit. -->';

/** A function and a type may differ by case alone, which headings' own anchors do not tell apart. */
const anchorOf = ({ name, isType }: Export): string => `${isType ? 'type' : 'value'}-${name.toLowerCase()}`;

function section(exported: Export): string {
  const heading = `### <a id="${anchorOf(exported)}"></a>${exported.name}`;
  return `${heading}\n\n${exported.comment}\n\n\`\`\`ts fragment\n${exported.code}\n\`\`\``;
}

function page(entry: Entry, all: readonly Export[], homeOf: (exported: Export) => Entry): string {
  const link = (exported: Export): string => {
    const home = homeOf(exported);
    return `[${exported.name}](${home === entry ? '' : `${home.word}.md`}#${anchorOf(exported)})`;
  };
  const groups = [
    { title: 'Functions and constants', members: all.filter(({ isType }) => !isType) },
    { title: 'Classes and types', members: all.filter(({ isType }) => isType) },
  ].filter(({ members }) => members.length > 0);
  const index = groups.map(({ title, members }) => `**${title}:** ${members.map(link).join(', ')}`);
  const bodies = groups.flatMap(({ title, members }) => {
    const own = members.filter((exported) => homeOf(exported) === entry);
    return own.length > 0 ? [`## ${title}`, ...own.map(section)] : [];
  });
  return `${[NOTICE, `# \`${entry.name}\``, ...index, ...bodies].join('\n\n')}\n`;
}

/** The text of each page, by its path. What several entries export is described once, under the first. */
export function referencePages(surface: ReadonlyMap<Entry, readonly Export[]>): Map<string, string> {
  const homes = new Map<unknown, Entry>();
  for (const [entry, all] of [...surface].reverse()) for (const { identity } of all) homes.set(identity, entry);
  const homeOf = ({ identity }: Export): Entry => homes.get(identity) as Entry;
  const list = [...surface.keys()].map(({ name, word }) => `- [\`${name}\`](${word}.md)`).join('\n');
  const about = 'Every export of each entry point. [The API](../api.md) says how they go together.';
  return new Map([
    ['docs/reference/README.md', `${NOTICE}\n\n# Reference\n\n${about}\n\n${list}\n`],
    ...[...surface].map(([entry, all]) => [`docs/reference/${entry.word}.md`, page(entry, all, homeOf)] as const),
  ]);
}
