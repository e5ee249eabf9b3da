import { useSignalEffect } from '@preact/signals';
import { Plus, Spline, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CurveFile } from '../../formats/curves/curve-file.ts';
import { CURVES, type Curve } from '../../time/keys/key.ts';
import { Button } from '../parts/button.tsx';
import { Choice } from '../parts/choice.tsx';
import { Empty } from '../parts/empty.tsx';
import { Numbers } from '../parts/numbers.tsx';
import { Row } from '../parts/row.tsx';
import { documents } from '../state/documents.ts';
import { complain } from '../state/notices.ts';
import { UNITS, unit } from '../state/preferences.ts';
import { inspection, select, selected } from '../state/selection.ts';
import { addPath, chosenKey, chosenPath, coupling, couplings, moveKey, reading, reshape } from './curves.ts';
import { addKey, PathGraph, TimingGraph, ValueGraph } from './graphs.tsx';
import { isPoint, TIMINGS } from './shape.ts';

const PLANES = { 'x and y': [0, 1], 'x and z': [0, 2], 'z and y': [2, 1] } as const;

function NewPath(): JSX.Element {
  const entry = inspection.value?.values.position ? selected.value : undefined;
  return (
    <Button look="raised" icon={Plus} disabled={!entry} onClick={() => entry && addPath(entry).catch(complain)}>
      {entry ? `New path for ${entry.name}` : 'New path'}
    </Button>
  );
}

function Settings({ curve }: { curve: CurveFile<unknown> }): JSX.Element {
  const shape = curve.path;
  const index = Math.min(chosenKey.value, shape.keys.length - 1);
  const [, value] = shape.keys[index];
  const open = (path: string): void => {
    chosenPath.value = path;
    select(couplings.value.find((each) => each.path === path)?.object);
  };
  const join = (kind: Curve): void => reshape(`joined as ${kind}`);
  return (
    <div class="settings">
      <Row name="file">
        <Choice
          label="Curve file"
          value={coupling.value?.path ?? ''}
          options={[...new Set(couplings.value.map(({ path }) => path))]}
          onChange={open}
        />
      </Row>
      <Row name="shape">
        <Choice label="Shape" value={shape.options.curve ?? 'linear'} options={CURVES} onChange={join} />
      </Row>
      {isPoint(value) && (
        <Row name={`key ${index + 1}`}>
          <Numbers
            name="key"
            values={value}
            size={UNITS[unit.value]}
            onChange={(to, isFinal) => moveKey(index, to, isFinal)}
          />
        </Row>
      )}
      <div class="buttons">
        <Button look="raised" icon={Plus} label="Or double-click in a graph" onClick={() => addKey(curve)}>
          Key
        </Button>
        <Button
          look="raised"
          icon={Trash2}
          label="Remove the key"
          disabled={shape.keys.length < 3}
          onClick={() => reshape(`key ${index + 1} no longer`)}
        />
        <NewPath />
      </div>
    </div>
  );
}

function Pace({ curve }: { curve: CurveFile<unknown> }): JSX.Element {
  const choose = (name: string): void => reshape(`timed by ${name}`);
  return <Choice isQuiet label="Pace" value={TIMINGS[curve.timing ? 0 : 1]} options={TIMINGS} onChange={choose} />;
}

export function CurvePanel(): JSX.Element {
  const [plane, setPlane] = useState<keyof typeof PLANES>('x and y');
  useSignalEffect(() => void (coupling.value && documents.open(coupling.value.path).catch(complain)));
  const { curve, problem } = reading.value;
  if (!curve) {
    return (
      <Empty icon={Spline}>
        {problem?.message ?? 'Select an object, and give it a path to follow. Then shape the path and its timing here.'}
        <NewPath />
      </Empty>
    );
  }
  return (
    <div class="curves">
      <Settings curve={curve} />
      {isPoint(curve.path.keys[0][1]) ? (
        <>
          <figure>
            <figcaption>
              Path{' '}
              <Choice
                isQuiet
                label="Plane"
                value={plane}
                options={Object.keys(PLANES) as (typeof plane)[]}
                onChange={setPlane}
              />
            </figcaption>
            <PathGraph curve={curve} axes={PLANES[plane]} />
          </figure>
          <figure>
            <figcaption>
              Timing <span>share of the way, by seconds</span> <Pace curve={curve} />
            </figcaption>
            <TimingGraph curve={curve} />
          </figure>
        </>
      ) : (
        <figure>
          <figcaption>
            Value <span>by seconds</span>
          </figcaption>
          <ValueGraph curve={curve} />
        </figure>
      )}
    </div>
  );
}
