// The menu bar, and the menu that opens from it: a trail of where you are, and two columns.
import { signal } from '@preact/signals';
import { ChevronRight, Clapperboard, Search } from 'lucide-preact';
import { Fragment, type JSX, type TargetedKeyboardEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../parts/button.tsx';
import { Empty } from '../parts/empty.tsx';
import { Form } from './form.tsx';
import { type MenuItem, rootMenu } from './tree.ts';

/** The keys of the items that lead to where the user is. */
const trail = signal<readonly string[] | undefined>(undefined);
/** Where each menu was left, so that doing a thing again is one pick. */
const lastTrails = new Map<string, readonly string[]>();

function go(keys: readonly string[] | undefined): void {
  if (keys?.[0]) lastTrails.set(keys[0], keys.slice(0, 2));
  trail.value = keys;
}

export const openMenu = (key: string): void =>
  go(trail.value?.[0] === key ? undefined : (lastTrails.get(key) ?? [key]));

/** As much of a trail as still leads somewhere. It goes at least into the first column. */
function followed(keys: readonly string[]): MenuItem[] {
  const path: MenuItem[] = [];
  for (let items: MenuItem[] | undefined = rootMenu(); items; items = path.at(-1)?.items?.()) {
    const isOpenable = (item: MenuItem): boolean => path.length === 1 && !item.run;
    const next: MenuItem | undefined = items.find(({ key }) => key === keys[path.length]) ?? items.find(isOpenable);
    if (!next) break;
    path.push(next);
  }
  return path;
}

function Column({
  items,
  above,
  current,
  isDetailed,
}: {
  items: readonly (MenuItem & { above?: string[] })[];
  above: readonly string[];
  current?: string;
  isDetailed?: boolean;
}): JSX.Element {
  const choose = (item: (typeof items)[number]): void => {
    go(item.run ? undefined : [...(item.above ?? above), item.key]);
    item.run?.();
  };
  return (
    <div role="menu" class={isDetailed ? 'column detailed' : 'column'}>
      {items.map((item) => (
        <button
          key={item.key}
          type="button"
          role="menuitem"
          aria-label={item.name}
          aria-current={item.key === current}
          title={item.help}
          onClick={() => choose(item)}
        >
          {item.icon && <item.icon aria-hidden />}
          <b>{item.name}</b>
          {isDetailed && <span>{item.help?.replaceAll('`', '')}</span>}
          {!item.run && <ChevronRight aria-hidden class="more" />}
        </button>
      ))}
    </div>
  );
}

/** Up and down within a column, left and right between them. */
function moveFocus(event: TargetedKeyboardEvent<HTMLElement>): void {
  const [menu, target] = [event.currentTarget, event.target as HTMLElement];
  const columns = [...menu.querySelectorAll('.column, .menu-form')];
  const own = target.closest('.column');
  const enter = (column: Element | undefined): HTMLElement | null | undefined =>
    column?.querySelector<HTMLElement>('[aria-current=true]') ??
    column?.querySelector<HTMLElement>('button, input, select');
  const isSearch = target.matches('[type=search]');
  const goals: Record<string, Element | null | undefined> = own
    ? {
        ArrowDown: target.nextElementSibling,
        ArrowUp: target.previousElementSibling,
        ArrowLeft: enter(columns[0]),
        ArrowRight: enter(columns[1]),
      }
    : { ArrowDown: isSearch ? enter(columns[0]) : undefined };
  const goal = goals[event.key] as HTMLElement | undefined;
  if (event.key === 'Escape' && !event.defaultPrevented) go(undefined);
  else if (event.key === 'Enter' && isSearch) {
    const found = enter(columns.at(-1));
    found?.focus();
    found?.click();
  } else if (goal) {
    goal.focus();
    if (columns.length > 1 && columns[0].contains(goal) && goal.querySelector('.more')) goal.click();
  } else return;
  event.preventDefault();
}

function matches(top: MenuItem, words: string): (MenuItem & { above: string[] })[] {
  const leaves = (item: MenuItem, above: string[]): (MenuItem & { above: string[] })[] =>
    item.items?.().flatMap((each) => leaves(each, [...above, item.key])) ?? [{ ...item, above }];
  const rank = ({ name, help = '' }: MenuItem): number =>
    [
      name.toLowerCase().startsWith(words),
      name.toLowerCase().includes(words),
      help.toLowerCase().includes(words),
    ].indexOf(true);
  return [...new Map(leaves(top, []).map((item) => [item.key, item])).values()]
    .filter((item) => rank(item) >= 0)
    .sort((a, b) => rank(a) - rank(b));
}

function Menu({ keys }: { keys: readonly string[] }): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  const [sought, setSought] = useState('');
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const leave = ({ target }: Event): void =>
      (target as Element).closest('.menus, .outline, .picture') ? undefined : go(undefined);
    addEventListener('pointerdown', leave, true);
    ref.current?.querySelector('input')?.focus();
    return () => {
      removeEventListener('pointerdown', leave, true);
      opener?.focus();
    };
  }, []);
  useLayoutEffect(() => setSought(''), [keys]);
  // The item that was chosen may have made way for its form, and the keys must not be lost with it.
  useLayoutEffect(() => {
    if (sought || document.activeElement !== document.body) return;
    const menu = ref.current as HTMLElement;
    (
      menu.querySelector<HTMLElement>('.menu-form :is(input, select, .primary)') ?? menu.querySelector('input')
    )?.focus();
  }, [keys, sought]);
  const path = followed(keys);
  const [top, second] = path;
  const last = path.at(-1);
  const upTo = (count: number): string[] => path.slice(0, count).map(({ key }) => key);
  const first = top?.items?.() ?? rootMenu();
  return (
    <div class="menu" ref={ref} role="dialog" aria-label="Menu" onKeyDown={moveFocus}>
      <header>
        <nav aria-label="Trail">
          <Button onClick={() => go([])}>Menu</Button>
          {path.map(({ key, name }, i) => (
            <Fragment key={key}>
              <ChevronRight aria-hidden />
              <Button onClick={() => go(upTo(i + 1))}>{name}</Button>
            </Fragment>
          ))}
        </nav>
        <label class="search">
          <Search aria-hidden />
          <input
            type="search"
            aria-label="Find"
            placeholder="Find"
            value={sought}
            onInput={({ currentTarget }) => setSought(currentTarget.value)}
          />
        </label>
      </header>
      <div class="columns">
        {sought && top ? (
          <Column isDetailed items={matches(top, sought.toLowerCase())} above={[]} />
        ) : first.length === 0 ? (
          <Empty icon={Clapperboard}>There are no macros yet. In History, tick some steps and save them as one.</Empty>
        ) : (
          <>
            <Column items={first} above={upTo(1)} current={second?.key} isDetailed={!second} />
            {last?.form && (
              <Form
                key={`${top.name} ${last.key}`}
                spec={last.form()}
                help={last.help?.replaceAll('`', '')}
                onDone={() => go(undefined)}
              />
            )}
            {second?.items && !last?.form && <Column isDetailed items={second.items()} above={upTo(2)} />}
          </>
        )}
      </div>
    </div>
  );
}

export function Menus(): JSX.Element {
  return (
    <div class="menus">
      {rootMenu().map(({ key, name, icon, help }) => (
        <Button
          key={key}
          icon={icon}
          label={help}
          class={key}
          look={key === 'add' ? 'raised' : undefined}
          pressed={trail.value?.[0] === key}
          onClick={() => openMenu(key)}
        >
          <span>{key === 'object' || key === 'person' ? `${name} does…` : name}</span>
        </Button>
      ))}
      {trail.value && <Menu keys={trail.value} />}
    </div>
  );
}
