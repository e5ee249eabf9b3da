// The present frame, through the main view's camera, with the very pixels that an export would have.
import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Frame } from '../../scene/frame.ts';
import { stemOf } from '../../story/files.ts';
import { Button } from '../parts/button.tsx';
import { Choice } from '../parts/choice.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { upload } from '../state/answers.ts';
import { call, frame, playback } from '../state/film.ts';
import { closeDialog, openDialog } from '../state/layout.ts';
import { complain, inform } from '../state/notices.ts';
import { shownPath } from '../state/script.ts';
import { cameraOf } from './lens.ts';
import { look, mainPane, sizeInStereo } from './views.ts';

function RenderNow({ moment }: { moment: Frame }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [quality, setQuality] = useState<'standard' | 'final'>('standard');
  const [done, setDone] = useState(0);
  const [fault, setFault] = useState('');
  const [size, { time }] = [sizeInStereo(moment.size), moment];
  const [width, height] = size;
  useEffect(() => {
    let isWanted = true;
    const lens = mainPane.lens.peek();
    const develop = async (): Promise<void> => {
      let print = await call('picture', {
        time,
        size,
        camera: lens && cameraOf(lens),
        look: { ...look.peek(), quality },
      });
      while (print && isWanted) {
        const pixels = new Uint8ClampedArray(print.pixels.buffer as ArrayBuffer);
        canvas.current?.getContext('2d')?.putImageData(new ImageData(pixels, width, height), 0, 0);
        setDone(print.done);
        print = print.done < 1 ? await call('refine') : undefined;
      }
    };
    setDone(0);
    develop().catch(({ message }) => setFault(message));
    return () => {
      isWanted = false;
    };
  }, [quality]);
  const save = (): void =>
    canvas.current?.toBlob((blob) => {
      closeDialog();
      upload(`${stemOf(shownPath.value)}.png`, blob as Blob).then(
        (path) => inform(`Saved ${path} beside the film.`),
        complain,
      );
    });
  const buttons = (
    <>
      <Choice
        label="Quality"
        value={quality}
        options={[
          ['standard', 'Standard'],
          ['final', 'Final (ray traced)'],
        ]}
        onChange={setQuality}
      />
      <span class="note" role="status">
        {fault || `${width} × ${height} at ${Number(time.toFixed(3))} s${done < 1 ? ', drawing…' : ''}`}
      </span>
      {done > 0 && done < 1 && <progress value={done} />}
      <Button look="primary" icon={Download} submits disabled={done < 1}>
        Save picture
      </Button>
    </>
  );
  return (
    <Dialog title="Exact frame" isWide buttons={buttons} onSubmit={save}>
      <canvas class="print" ref={canvas} {...{ width, height }} />
    </Dialog>
  );
}

export function renderNow(): void {
  playback.pause();
  if (frame.value) openDialog(<RenderNow moment={frame.value} />);
}
