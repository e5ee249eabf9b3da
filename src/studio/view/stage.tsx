// The middle of the page: the panes, their tools, and what has to be said over them.

import {
  CircleAlert,
  Focus,
  Grid3x3,
  Info,
  LoaderCircle,
  type LucideIcon,
  MousePointerClick,
  Move,
  Rotate3d,
  Scaling,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { STYLES } from '../../jobs/drawing/look.ts';
import { capitalised } from '../../math/words.ts';
import { STEREO_MODES } from '../../render/stereo.ts';
import { addType } from '../menus/adding.ts';
import { Button } from '../parts/button.tsx';
import { Choice } from '../parts/choice.tsx';
import { iconOf } from '../parts/icons.tsx';
import { errors, frame, isBusy, stopFilm, survey } from '../state/film.ts';
import { endsWithCommand, undo } from '../state/history.ts';
import { reveal } from '../state/layout.ts';
import { notice } from '../state/notices.ts';
import { isEmpty } from '../state/script.ts';
import { reference, selected } from '../state/selection.ts';
import { PaneView } from './pane.tsx';
import { frameSelection, hasGrid, look, panes, showPanes, type Tool, takeTool, tool } from './views.ts';

const TOOLS: readonly (readonly [Tool, LucideIcon, label: string, key: string])[] = [
  ['move', Move, 'Move', 'W'],
  ['turn', Rotate3d, 'Turn', 'E'],
  ['scale', Scaling, 'Scale', 'R'],
];
const STARTERS = [
  ['SPHERE', 'Ball'],
  ['BOX', 'Box'],
  ['TEXT', 'Title'],
  ['PERSON', 'Person'],
] as const;
const MOST_REFERENCES = 200;

const capital = (word: string): string => capitalised(word.replaceAll('-', ' '));

function Axes(): JSX.Element {
  const chosen = reference.value;
  const others = survey.value.entries
    .filter(({ id, key }) => id && key !== selected.value?.key)
    .slice(0, MOST_REFERENCES);
  const choose = (value: string): void => {
    reference.value = value === 'world' || value === 'own' ? value : { key: value.slice(1) };
  };
  return (
    <Choice
      isQuiet
      label="Axes of the handles"
      value={typeof chosen === 'object' ? `/${chosen.key}` : chosen}
      options={[
        ['world', 'World axes'],
        ['own', 'Own axes'],
        ...others.map(({ key }) => [`/${key}`, `Axes of ${key}`] as const),
      ]}
      onChange={choose}
    />
  );
}

function Toolbar(): JSX.Element {
  const { style = 'shaded', stereo = '' } = look.value;
  const change = (more: typeof look.value): void => {
    look.value = { ...look.value, ...more };
  };
  const toggleGrid = (): void => {
    hasGrid.value = !hasGrid.value;
  };
  return (
    <header>
      <div class="group">
        {TOOLS.map(([name, icon, label, shortcut]) => (
          <Button
            key={name}
            {...{ icon, label, shortcut }}
            pressed={tool.value === name}
            onClick={() => takeTool(name)}
          />
        ))}
        <Button
          icon={MousePointerClick}
          label="Touch the film, as its viewer would"
          shortcut="T"
          pressed={tool.value === 'touch'}
          onClick={() => takeTool('touch')}
        />
      </div>
      <Axes />
      <span class="spacer" />
      <Choice
        isQuiet
        label="Style"
        value={style}
        options={STYLES.map((each) => [each, capital(each)] as const)}
        onChange={(chosen) => change({ style: chosen })}
      />
      <Choice
        isQuiet
        label="Stereo"
        value={stereo}
        options={[['', 'Mono'], ...STEREO_MODES.map((each) => [each, capital(each)] as const)]}
        onChange={(chosen) => change({ stereo: chosen || undefined })}
      />
      <Choice
        isQuiet
        label="Views"
        value={String(panes.value.length)}
        options={[
          ['1', '1 view'],
          ['2', '2 views'],
          ['4', '4 views'],
        ]}
        onChange={(count) => showPanes(Number(count))}
      />
      <Button icon={Grid3x3} label="Grid in free views" pressed={hasGrid.value} onClick={toggleGrid} />
      <Button
        icon={Focus}
        label="Look at the selection"
        shortcut="F"
        disabled={!selected.value}
        onClick={frameSelection}
      />
    </header>
  );
}

function Welcome(): JSX.Element {
  return (
    <div class="welcome">
      <h1>An empty stage</h1>
      <p>Put something on it, or drop a 3D model here.</p>
      <div>
        {STARTERS.map(([type, caption]) => (
          <Button key={type} look="raised" icon={iconOf(type)} onClick={() => addType(type)}>
            {caption}
          </Button>
        ))}
      </div>
    </div>
  );
}

function Banner(): JSX.Element | null {
  const [error] = errors.value;
  if (isBusy.value) {
    return (
      <div class="banner" role="status">
        <LoaderCircle class="spinning" aria-hidden />
        <p>The film is still being worked out.</p>
        <Button look="raised" onClick={stopFilm}>
          Stop it
        </Button>
      </div>
    );
  }
  if (notice.value) {
    const { message, remedy, isError } = notice.value;
    return (
      <div class={isError ? 'banner wrong' : 'banner'} role={isError ? 'alert' : 'status'}>
        {isError ? <CircleAlert aria-hidden /> : <Info aria-hidden />}
        <p>
          {message} <span>{remedy}</span>
        </p>
      </div>
    );
  }
  if (!error) return null;
  return (
    <div class="banner wrong" role="alert">
      <CircleAlert aria-hidden />
      <p>
        {error.message} <span>{frame.value ? 'This is the last good picture.' : error.remedy}</span>
      </p>
      {endsWithCommand.value && (
        <Button look="raised" onClick={undo}>
          Undo that
        </Button>
      )}
      {error.location?.line && (
        <Button look="raised" onClick={() => reveal(error.location)}>{`Line ${error.location.line}`}</Button>
      )}
    </div>
  );
}

export function Stage(): JSX.Element {
  return (
    <main class="stage">
      <Toolbar />
      <div class="panes" data-count={panes.value.length}>
        {panes.value.map((pane) => (
          <PaneView key={pane} pane={pane} />
        ))}
        {isEmpty.value && errors.value.length === 0 && <Welcome />}
        <Banner />
      </div>
    </main>
  );
}
