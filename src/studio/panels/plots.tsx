// Watched values, over the whole film.
import { useSignal, useSignalEffect } from '@preact/signals';
import { Activity } from 'lucide-preact';
import type { JSX } from 'preact';
import { clamp } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vec3.ts';
import { readShape } from '../../story/check/shapes.ts';
import { isFixed } from '../../story/types/row.ts';
import { Graph } from '../curves/graph.tsx';
import { Choice } from '../parts/choice.tsx';
import { Empty } from '../parts/empty.tsx';
import type { Plot } from '../shared/survey.ts';
import { say } from '../state/commands.ts';
import { ask, draft, duration, playback, survey, time } from '../state/film.ts';
import { entranceOf, newName, subjectOf } from '../state/phrasing.ts';
import { selected } from '../state/selection.ts';

const LINE_CLASSES = ['x', 'y', 'z', 'w'];

function Watch(): JSX.Element | null {
  const entry = selected.value;
  if (!entry?.variable && !entry?.id) return null;
  const { name, type, prelude } = subjectOf(entry);
  const labels = Object.entries(type.labels).filter(
    ([word, label]) => !isFixed(label) && readShape({ name: word, type: label.type }),
  );
  const watch = (label: string): void => {
    const own = newName(`${name}_${label}`);
    say(`${prelude}VAR WATCH ${own}; AT ${entranceOf(name)}: ${own} set value ${name}.${label};`);
  };
  return (
    <Choice
      key={survey.value.watches.length}
      label="Plot a value"
      value=""
      options={[['', `Plot a value of ${entry.name}…`], ...labels.map(([label]) => label)]}
      onChange={watch}
    />
  );
}

function Values({ lines }: Pick<Plot, 'lines'>): JSX.Element {
  const share = clamp(time.value / (duration.value || 1), 0, 1);
  return (
    <output>
      {lines.map((line, i) => (
        <span key={LINE_CLASSES[i]} class={lines.length > 1 ? LINE_CLASSES[i] : undefined}>
          {Number(line[Math.round(share * (line.length - 1))].toPrecision(4))}
        </span>
      ))}
    </output>
  );
}

function Cursor({ pixelOf }: { pixelOf(point: Vec2): Vec2 }): JSX.Element {
  return <path class="cursor" d={`M${pixelOf([time.value, 0])[0]} 0V2000`} />;
}

export function Plots(): JSX.Element {
  const plots = useSignal<readonly Plot[]>([]);
  useSignalEffect(() => {
    if (survey.value.watches.length === 0) plots.value = [];
    else if (!draft.value) {
      void ask('plots').then((found) => {
        plots.value = found ?? plots.value;
      });
    }
  });
  if (survey.value.watches.length === 0) {
    return (
      <Empty icon={Activity}>
        Select an object, and choose one of its values to see it over time. <Watch />
      </Empty>
    );
  }
  return (
    <div class="plots">
      {plots.value.map(({ name, lines }) => (
        <figure key={name}>
          <figcaption>
            {name} <Values lines={lines} />
          </figcaption>
          <Graph
            label={name}
            lines={lines.map((line) => line.map((y, i) => [(duration.value * i) / (line.length - 1), y]))}
            onScrub={(t) => playback.seek(Math.min(t, duration.value))}
          >
            {(pixelOf) => <Cursor pixelOf={pixelOf} />}
          </Graph>
        </figure>
      ))}
      <Watch />
    </div>
  );
}
