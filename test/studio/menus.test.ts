// The menus that are made from the table of types. Whatever they offer as it stands must give a film that plays.
import { expect, test, vi } from 'vitest';
import { commanded } from '../../src/story/editing/command.ts';
import type { MenuItem } from '../../src/studio/menus/tree.ts';
import { open } from '../story/play.ts';

vi.stubGlobal('matchMedia', () => ({ addEventListener: () => undefined }));
const { addCommand, presetOf } = await import('../../src/studio/menus/adding.ts');
const { lackingIn } = await import('../../src/studio/menus/form.tsx');
const { rootMenu } = await import('../../src/studio/menus/tree.ts');
const { documents } = await import('../../src/studio/state/documents.ts');
const { survey } = await import('../../src/studio/state/film.ts');
const { table } = await import('../../src/studio/state/script.ts');
const { select } = await import('../../src/studio/state/selection.ts');

const FILM = `SCRIPT Menus LASTS 0.1;
VAR SPHERE ball; BOX crate; CAMERA eye;
AT 0: ball set radius 0.5; crate set position [2, 0.5, 0]; eye set position [0, 2, 9] target [0, 0, 0];
`;
const WITH_PERSON = commanded(FILM, 'VAR PERSON pat; AT 0: pat set look "stick" position [-2, 0, 0];');
const CAST = { ball: 'SPHERE', crate: 'BOX', pat: 'PERSON' };

documents.project.value = { folder: '', film: 'main.story', script: 'main.story', formats: [] };
documents.texts.value = new Map([['main.story', WITH_PERSON]]);
survey.value = {
  ...survey.value,
  entries: Object.entries(CAST).map(([key, kind]) => ({ key, name: key, variable: key, kind, depth: 0 })),
};

/** Nothing, if its form waits for something that only the user can give. */
function commandOf({ key, form }: MenuItem): string | undefined {
  const spec = form?.();
  if (spec) return lackingIn(spec.labels, spec.defaults).length > 0 ? undefined : spec.command(spec.defaults);
  const type = table.value.get(key);
  return type && addCommand(type, presetOf(type).name, presetOf(type).values);
}

/** What goes wrong with each, and the names of those that wait. */
async function tryAll(items: readonly MenuItem[]) {
  const faults: string[] = [];
  for (const command of items.flatMap((item) => commandOf(item) ?? [])) {
    try {
      const { take } = await open(commanded(/\bpat\b/.test(command) ? WITH_PERSON : FILM, command));
      for (const t of [0, 0.1]) take.at(t);
      faults.push(...take.warnings.map(({ message }) => `${command} ${message}`));
    } catch (thrown) {
      faults.push(`${command} ${thrown.message}`);
    }
  }
  return { faults, waiting: items.filter((item) => item.form && !commandOf(item)).map(({ key }) => key) };
}

const itemsOf = (menu: string) =>
  rootMenu()
    .find(({ key }) => key === menu)
    .items();

test('every type can be added as its menu suggests', async () => {
  select('ball');
  const [, ...families] = itemsOf('add');
  const { faults, waiting } = await tryAll(families.flatMap((family) => family.items()));
  expect(faults).toEqual([]);
  expect(waiting.join(' ')).toBe(
    'MOLECULE MODEL PART GUEST BLENDED PICTURE_MORPH ENVIRONMENT SOUND NARRATION CONSTRAINT VIEWER',
  );
});

test.each(['ball', 'pat'])('%s can do all that its menu suggests', async (name) => {
  select(name);
  expect((await tryAll(itemsOf('object'))).faults).toEqual([]);
});
