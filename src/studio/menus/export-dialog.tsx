import { Film, Globe, Image, type LucideIcon, Repeat } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { QUALITIES } from '../../jobs/drawing/look.ts';
import type { ViewportLook } from '../../player/viewport/viewport.ts';
import { stemOf } from '../../story/files.ts';
import { Button } from '../parts/button.tsx';
import { Choice } from '../parts/choice.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Row } from '../parts/row.tsx';
import { documents } from '../state/documents.ts';
import { errors, info, playback, survey, time } from '../state/film.ts';
import { openDialog } from '../state/layout.ts';
import { isBeside, shownPath } from '../state/script.ts';
import { look, mainPane, sizeInStereo } from '../view/views.ts';
import { keepView } from './adding.ts';
import { ExportProgress } from './export-progress.tsx';

const COMMON: readonly (readonly [ending: string, name: string, LucideIcon])[] = [
  ['.mp4', 'Video', Film],
  ['.gif', 'GIF', Repeat],
  ['.png', 'Picture', Image],
  ['.html', 'Web page', Globe],
];
const PICTURES = /\.(mp4|webm|mov|gif|png|exr|svg|pdf)$/;
const HEIGHTS = [2160, 1080, 720, 360];
const VIEWS = [
  ['film', 'The film’s own'],
  ['free', 'Your present view'],
] as const;

const RECORDING = /take[^/]*\.json$/i;

type Part = 'all' | 'loop' | 'moment';

function ExportDialog(): JSX.Element {
  const formats = documents.project.value?.formats ?? [];
  const [width, height] = info.value?.size ?? [1920, 1080];
  const [ending, setEnding] = useState('.mp4');
  const [stem, setStem] = useState(stemOf(shownPath.value));
  const [lines, setLines] = useState(height);
  const [wanted, setPart] = useState<Part>(playback.range ? 'loop' : 'all');
  const [chosenQuality, setQuality] = useState<(typeof QUALITIES)[number]>('standard');
  const [isClear, setClear] = useState(false);
  // Whoever has set up a scene with no camera expects the picture that they have been looking at.
  const [view, setView] = useState<'film' | 'free'>(isBeside.value || survey.value.hasCamera ? 'film' : 'free');
  const [input, setInput] = useState('');
  const recordings = ending === '.html' ? [] : documents.files.value.filter((path) => RECORDING.test(path));
  const takes = formats.find((each) => each.ending === ending)?.takes ?? [];
  const [from, to] = playback.range ?? [];
  const sizeOf = (down: number): readonly number[] =>
    sizeInStereo(down === height ? [width, height] : [2 * Math.round((down * width) / height / 2), down]);
  const parts = [
    (takes.includes('from') || !takes.includes('at')) && (['all', 'The whole film'] as const),
    takes.includes('from') &&
      to !== undefined &&
      (['loop', `The loop, ${from?.toFixed(2)} to ${to.toFixed(2)} s`] as const),
    takes.includes('at') && (['moment', `This moment, ${time.value.toFixed(2)} s`] as const),
  ].filter((each) => each !== false);
  const [part] = parts.find(([each]) => each === wanted) ?? parts[0];
  const output = stem + ending;
  const isPicture = PICTURES.test(ending);
  const qualities = ending.endsWith('.exr') ? (['final'] as const) : QUALITIES;
  const quality = qualities.find((each) => each === chosenQuality) ?? qualities[0];
  const { style, stereo }: ViewportLook = isPicture || ending === '.html' ? look.value : {};
  const keepsView = mainPane.lens.value !== undefined && view === 'free';
  const submit = (): void => {
    if (keepsView) keepView();
    const when = { all: {}, loop: { from, to }, moment: { at: time.value } }[part];
    const transparent = (isClear && takes.includes('transparent')) || undefined;
    const options = {
      ...when,
      ...(isPicture && { size: sizeOf(lines), quality }),
      style,
      stereo,
      transparent,
      input: recordings.find((path) => path === input),
    };
    openDialog(<ExportProgress key={output} asked={{ film: shownPath.value, output, options }} />);
  };
  const notes = [
    errors.value.length > 0 && 'The film has an error, which will stop the export.',
    keepsView && 'Your view is written into the script, as its camera.',
    (stereo || (style && style !== 'shaded')) &&
      `It is drawn as in the viewport: ${[style, stereo].filter(Boolean).join(', ')}.`,
  ];
  const buttons = (
    <Button look="primary" submits>
      {documents.files.value.includes(output) ? `Replace ${output}` : 'Export'}
    </Button>
  );
  return (
    <Dialog title="Export" buttons={buttons} onSubmit={submit}>
      <div class="cards">
        {COMMON.filter(([each]) => formats.some((format) => format.ending === each)).map(([each, name, icon]) => (
          <Button key={each} look="raised" icon={icon} pressed={each === ending} onClick={() => setEnding(each)}>
            {name}
          </Button>
        ))}
      </div>
      <Row name="file">
        <input
          type="text"
          aria-label="File name"
          required
          value={stem}
          onInput={({ currentTarget }) => setStem(currentTarget.value)}
        />
        <Choice label="Format" value={ending} options={formats.map((each) => each.ending)} onChange={setEnding} />
      </Row>
      <Row name="part">
        <Choice label="Part" value={part} options={parts} onChange={setPart} />
      </Row>
      {recordings.length > 0 && (
        <Row name="take">
          <Choice label="Take" value={input} options={[['', 'No input'] as const, ...recordings]} onChange={setInput} />
        </Row>
      )}
      {mainPane.lens.value && (
        <Row name="camera">
          <Choice label="Seen from" value={view} options={VIEWS} onChange={setView} />
        </Row>
      )}
      {isPicture && (
        <>
          <Row name="size">
            <Choice
              label="Size"
              value={String(lines)}
              options={[...new Set([height, ...HEIGHTS])].map(
                (down) => [String(down), sizeOf(down).join(' × ')] as const,
              )}
              onChange={(down) => setLines(Number(down))}
            />
          </Row>
          <Row name="quality">
            <Choice label="Quality" value={quality} options={qualities} onChange={setQuality} />
          </Row>
        </>
      )}
      {takes.includes('transparent') && (
        <Row name="transparent">
          <input
            type="checkbox"
            role="switch"
            aria-checked={isClear}
            aria-label="Transparent"
            checked={isClear}
            onChange={() => setClear(!isClear)}
          />
        </Row>
      )}
      <p class="note">{notes.filter(Boolean).join(' ')}</p>
    </Dialog>
  );
}

export function openExport(): void {
  playback.pause();
  openDialog(<ExportDialog />);
}
