// The panels of each dock. A new one is a row here.
import { CurvePanel } from '../curves/curve-panel.tsx';
import type { Panel } from '../parts/dock.tsx';
import { errors, survey } from '../state/film.ts';
import type { front } from '../state/layout.ts';
import { Timeline } from '../timeline/timeline.tsx';
import { CameraPanel } from './camera.tsx';
import { HistoryPanel } from './history.tsx';
import { Inspector } from './inspector.tsx';
import { JobsPanel } from './jobs.tsx';
import { Outline } from './outline.tsx';
import { Parameters, parameters } from './parameters.tsx';
import { Plots } from './plots.tsx';
import { ScriptPanel } from './script.tsx';

export const PANELS: Readonly<Record<keyof typeof front, readonly Panel[]>> = {
  left: [
    { name: 'Script', content: ScriptPanel, count: () => errors.value.length },
    { name: 'History', content: HistoryPanel },
  ],
  top: [
    { name: 'Outline', content: Outline },
    { name: 'Parameters', content: Parameters, count: () => parameters().length },
  ],
  right: [
    { name: 'Inspector', content: Inspector },
    { name: 'Camera', content: CameraPanel },
  ],
  bottom: [
    { name: 'Timeline', content: Timeline },
    { name: 'Curves', content: CurvePanel },
    { name: 'Plots', content: Plots, count: () => survey.value.watches.length },
    { name: 'Jobs', content: JobsPanel },
  ],
};
