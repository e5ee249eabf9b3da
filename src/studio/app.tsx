// The page's layout.
import {
  Aperture,
  Check,
  CircleAlert,
  CircleHelp,
  CloudOff,
  Download,
  Ellipsis,
  Moon,
  Redo2,
  Sun,
  Undo2,
} from 'lucide-preact';
import { Fragment, type JSX } from 'preact';
import { CommandLine } from './editor/command-line.tsx';
import { openExport } from './menus/export-dialog.tsx';
import { Menus } from './menus/menu.tsx';
import { Conflict } from './panels/conflict.tsx';
import { FileChoice } from './panels/script.tsx';
import { PANELS } from './panels/table.ts';
import { Button } from './parts/button.tsx';
import { Choice } from './parts/choice.tsx';
import { Dock } from './parts/dock.tsx';
import { Splitter } from './parts/splitter.tsx';
import { showHelp } from './shortcuts.tsx';
import { documents } from './state/documents.ts';
import { redo, steps, taken, undo } from './state/history.ts';
import { dialog, front } from './state/layout.ts';
import { isDark, preference, theme, UNITS, unit } from './state/preferences.ts';
import { Transport } from './timeline/transport.tsx';
import { Company } from './together/company.tsx';
import { renderNow } from './view/render-now.tsx';
import { Stage } from './view/stage.tsx';

const sizes = {
  left: preference('left', Math.round(innerWidth * 0.26)),
  right: preference('right', 292),
  top: preference('top', Math.round(innerHeight * 0.25)),
  bottom: preference('bottom', Math.round(innerHeight * 0.28)),
};

function SaveState(): JSX.Element {
  const [isOnline, isSaved, failure] = [documents.isOnline.value, documents.isSaved.value, documents.failure.value];
  const [Icon, words] = !isOnline
    ? [CloudOff, isSaved ? 'Reconnecting…' : 'Not saved. Reconnecting…']
    : failure
      ? [CircleAlert, `Not saved. ${failure.message}`]
      : isSaved
        ? [Check, 'Saved']
        : [Ellipsis, 'Saving'];
  const remedy = isOnline
    ? failure?.remedy
    : 'If kinora studio has stopped, start it again, and this page will carry on.';
  return (
    <span
      class={isOnline && !failure ? 'save-state' : 'save-state wrong'}
      role="status"
      aria-label="Saving"
      title={remedy}
    >
      <Icon aria-hidden />
      <span>{words}</span>
    </span>
  );
}

function TopBar(): JSX.Element {
  const switchTheme = (): void => {
    theme.value = isDark.value ? 'light' : 'dark';
  };
  const switchUnit = (chosen: keyof typeof UNITS): void => {
    unit.value = chosen;
  };
  return (
    <header class="top-bar">
      <div class="identity">
        <svg viewBox="0 0 24 24" role="img" aria-label="Kinora">
          <circle cx="5" cy="18" r="4" opacity="0.3" />
          <circle cx="9.5" cy="13.5" r="5.2" opacity="0.55" />
          <circle cx="16" cy="9" r="7" />
        </svg>
        <h1>{documents.project.value?.film}</h1>
        <SaveState />
      </div>
      {!documents.isReadOnly.value && <Menus />}
      <span class="spacer" />
      <Company />
      <Button icon={Undo2} label="Undo" shortcut="Ctrl+Z" disabled={taken.value === 0} onClick={undo} />
      <Button
        icon={Redo2}
        label="Redo"
        shortcut="Ctrl+Shift+Z"
        disabled={taken.value === steps.value.length}
        onClick={redo}
      />
      <span class="divider" />
      <Choice
        isQuiet
        label="Units"
        value={unit.value}
        options={Object.keys(UNITS) as (keyof typeof UNITS)[]}
        onChange={switchUnit}
      />
      <Button
        icon={isDark.value ? Sun : Moon}
        label={isDark.value ? 'Light theme' : 'Dark theme'}
        onClick={switchTheme}
      />
      <Button icon={CircleHelp} label="Mouse and keys" shortcut="?" onClick={showHelp} />
      <span class="divider" />
      <Button
        look="raised"
        icon={Aperture}
        label="Draw this frame exactly as an export would"
        shortcut="P"
        onClick={renderNow}
      >
        Render now
      </Button>
      <Button look="primary" icon={Download} disabled={documents.isReadOnly.value} onClick={openExport}>
        Export
      </Button>
    </header>
  );
}

function Dialogs(): JSX.Element {
  return (
    <>
      <Fragment key={dialog.value}>{dialog.value}</Fragment>
      <Conflict />
    </>
  );
}

export function App(): JSX.Element | null {
  if (!documents.project.value) return null;
  const style = Object.fromEntries(Object.entries(sizes).map(([side, size]) => [`--${side}`, `${size.value}px`]));
  return (
    <div class="studio" style={style}>
      <TopBar />
      <div class="work">
        <div class="middle">
          <div class="upper">
            <Dock name="left" panels={PANELS.left} front={front.left}>
              <FileChoice />
            </Dock>
            <Splitter label="Width of the script" size={sizes.left} dock="left" />
            <Stage />
          </div>
          <Splitter label="Height of the timeline" size={sizes.bottom} dock="bottom" />
          <Dock name="bottom" panels={PANELS.bottom} front={front.bottom}>
            <Transport />
          </Dock>
        </div>
        <Splitter label="Width of the inspector" size={sizes.right} dock="right" />
        <aside>
          <Dock name="top" panels={PANELS.top} front={front.top} />
          <Splitter label="Height of the outline" size={sizes.top} dock="top" />
          <Dock name="right" panels={PANELS.right} front={front.right} />
        </aside>
      </div>
      {!documents.isReadOnly.value && <CommandLine />}
      <Dialogs />
    </div>
  );
}
