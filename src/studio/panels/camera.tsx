// The main view's camera as numbers, and the fly-through.

import { Download, Play, Plus, Video } from 'lucide-preact';
import type { JSX } from 'preact';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { commanded } from '../../story/editing/command.ts';
import { stemOf } from '../../story/files.ts';
import { keepView } from '../menus/adding.ts';
import { ExportProgress } from '../menus/export-progress.tsx';
import { Button } from '../parts/button.tsx';
import { NumberInput, Slider } from '../parts/inputs.tsx';
import { Numbers } from '../parts/numbers.tsx';
import { Row } from '../parts/row.tsx';
import { say, textToEdit } from '../state/commands.ts';
import { documents } from '../state/documents.ts';
import { openDialog } from '../state/layout.ts';
import { complain } from '../state/notices.ts';
import { newName } from '../state/phrasing.ts';
import { UNITS, unit } from '../state/preferences.ts';
import { scriptPath, table } from '../state/script.ts';
import { flightCommand, flightSpan, keys, previewFlight } from '../view/flight.ts';
import type { Lens } from '../view/lens.ts';
import { lookThrough, mainLens, mainPane } from '../view/views.ts';

function Fields(): JSX.Element {
  const lens = mainLens.value;
  const change = (more: Partial<Lens>): void => {
    const next = { ...lens, ...more };
    if (vec.distance(next.from, next.to) > 0) lookThrough({ ...next, fov: clamp(next.fov, 1, 170) });
  };
  return (
    <div class="section">
      {(['from', 'to'] as const).map((end) => (
        <Row key={end} name={end}>
          <Numbers
            name={end}
            values={lens[end]}
            size={UNITS[unit.value]}
            onChange={(point) => change({ [end]: point as unknown as Vec3 })}
          />
        </Row>
      ))}
      {(
        [
          ['roll', 'roll', -180, 180],
          ['fov', 'field of view', 5, 120],
        ] as const
      ).map(([key, label, min, max]) => (
        <Row key={key} name={label}>
          <Slider
            label={`${label} slider`}
            value={lens[key]}
            {...{ min, max }}
            step={1}
            onChange={(angle) => change({ [key]: angle })}
          />
          <NumberInput
            label={label}
            value={lens[key]}
            unit="°"
            step={1}
            onChange={(angle) => change({ [key]: angle })}
          />
        </Row>
      ))}
      <div class="buttons">
        <Button look="raised" icon={Video} disabled={!mainPane.lens.value} onClick={keepView}>
          Film from this view
        </Button>
      </div>
    </div>
  );
}

function saveAsRib(command: string): void {
  const [from, to] = flightSpan();
  const stem = `${stemOf(scriptPath.value)}-flight`;
  const count = Array.from({ length: 1000 }, (_, i) => (i > 0 ? `-${i + 1}` : '')).find(
    (each) => !documents.files.value.includes(`${stem}${each}.rib`),
  );
  try {
    const text = commanded(textToEdit(), command, table.value);
    openDialog(
      <ExportProgress asked={{ film: scriptPath.value, text, output: `${stem}${count}.rib`, options: { from, to } }} />,
    );
  } catch (thrown) {
    complain(thrown);
  }
}

function Flight(): JSX.Element {
  const [start, end] = [keys.start.value, keys.end.value];
  const command = (): string => flightCommand(newName('flight'), start as Lens, end as Lens);
  const disabled = !start || !end;
  const setKey = (key: typeof keys.start): void => {
    key.value = mainLens.value;
  };
  return (
    <details class="section" open>
      <summary>Fly-through</summary>
      {Object.entries(keys).map(([name, key]) => (
        <Row key={name} name={`${name} key`} isSet={key.value !== undefined}>
          <Button look="raised" onClick={() => setKey(key)}>{`Set ${name}`}</Button>
          <Button disabled={!key.value} onClick={() => lookThrough(key.value)}>
            Go there
          </Button>
        </Row>
      ))}
      <div class="buttons">
        <Button look="raised" icon={Play} {...{ disabled }} onClick={previewFlight}>
          Fly
        </Button>
        <Button look="raised" icon={Plus} {...{ disabled }} onClick={() => say(command()) && lookThrough(undefined)}>
          Add to film
        </Button>
        <Button look="raised" icon={Download} {...{ disabled }} onClick={() => saveAsRib(command())}>
          Save as RIB
        </Button>
      </div>
    </details>
  );
}

export function CameraPanel(): JSX.Element {
  return (
    <div class="inspector">
      <Fields />
      <Flight />
    </div>
  );
}
