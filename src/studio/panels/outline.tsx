// The tree of all that is on stage. Only the rows in view are made, since a model may have thousands of parts.
import { computed, signal } from '@preact/signals';
import { ChevronRight, Layers } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Empty } from '../parts/empty.tsx';
import { KindIcon } from '../parts/icons.tsx';
import { useSize } from '../parts/use-size.ts';
import type { Entry } from '../shared/survey.ts';
import { survey } from '../state/film.ts';
import { hover, hoveredKey, lineageOf, select, selected } from '../state/selection.ts';

const ROW = 26;

const unfolded = signal<ReadonlySet<string>>(new Set());
const parents = computed(() => new Set(survey.value.entries.map(({ parent }) => parent)));

const visible = computed(() => {
  const open = new Set<string | undefined>([undefined]);
  return survey.value.entries.filter(({ key, parent }) => {
    if (open.has(parent) && unfolded.value.has(key)) open.add(key);
    return open.has(parent);
  });
});

function unfold(keys: readonly string[], isOpen: boolean): void {
  unfolded.value = new Set(
    isOpen ? [...unfolded.value, ...keys] : [...unfolded.value].filter((key) => !keys.includes(key)),
  );
}

function onKeyDown(event: KeyboardEvent): void {
  const [all, current] = [visible.value, selected.value];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) select((all[all.indexOf(current as Entry) + step] ?? current)?.key);
  else if (current && event.key === 'ArrowRight') unfold([current.key], true);
  else if (current && event.key === 'ArrowLeft' && unfolded.value.has(current.key)) unfold([current.key], false);
  else if (current && event.key === 'ArrowLeft') select(current.parent ?? current.key);
  else return;
  event.preventDefault();
}

function Branch({ entry: { key, name, kind, depth }, index }: { entry: Entry; index: number }): JSX.Element {
  const isOpen = parents.value.has(key) ? unfolded.value.has(key) : undefined;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus, and takes the keys.
    <div
      id={`entry-${index}`}
      role="treeitem"
      aria-label={name}
      aria-level={depth + 1}
      aria-selected={key === selected.value?.key}
      aria-expanded={isOpen}
      class={key === hoveredKey.value ? 'hovered' : undefined}
      style={{ top: `${index * ROW}px`, '--depth': depth }}
      onClick={({ target }) => ((target as Element).closest('.fold') ? unfold([key], !isOpen) : select(key))}
      onPointerEnter={() => hover(key)}
    >
      <span class="fold">{isOpen !== undefined && <ChevronRight aria-hidden />}</span>
      <KindIcon kind={kind} />
      <span class="name">{name}</span>
      <small>{kind.toLowerCase().replace('_val', '')}</small>
    </div>
  );
}

export function Outline(): JSX.Element {
  const [ref, [, height]] = useSize<HTMLDivElement>();
  const [scroll, setScroll] = useState(0);
  const all = visible.value;
  const place = all.indexOf(selected.value as Entry);
  useLayoutEffect(
    () =>
      unfold(
        lineageOf(selected.value)
          .slice(1)
          .map(({ key }) => key),
        true,
      ),
    [selected.value?.key],
  );
  useLayoutEffect(() => {
    if (place >= 0) ref.current?.scrollTo(0, Math.min(place * ROW, Math.max(scroll, (place + 1) * ROW + 8 - height)));
  }, [place]);
  const first = Math.floor(scroll / ROW);
  return (
    <div
      class="outline"
      ref={ref}
      role="tree"
      aria-label="Outline"
      aria-activedescendant={place < 0 ? undefined : `entry-${place}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => setScroll(currentTarget.scrollTop)}
      onPointerLeave={() => hover(undefined)}
    >
      {all.length === 0 ? (
        <Empty icon={Layers}>What is on stage is listed here.</Empty>
      ) : (
        <div style={{ height: `${all.length * ROW}px` }}>
          {all.slice(first, first + Math.ceil(height / ROW) + 1).map((entry, i) => (
            <Branch key={entry.key} entry={entry} index={first + i} />
          ))}
        </div>
      )}
    </div>
  );
}
