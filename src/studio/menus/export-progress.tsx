import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Problem } from '../../math/error.ts';
import { Button } from '../parts/button.tsx';
import { Dialog } from '../parts/dialog.tsx';
import type { ExportRequest } from '../shared/protocol.ts';
import { documents } from '../state/documents.ts';
import { closeDialog } from '../state/layout.ts';
import { type ExportResult, runExport } from './exporting.ts';

function Preview({ path, address }: { path: string; address: string }): JSX.Element | null {
  if (/\.(mp4|webm)$/i.test(path)) return <video class="print" src={address} controls loop autoplay muted />;
  return /\.(png|gif)$/i.test(path) ? <img class="print" src={address} alt={path} /> : null;
}

/** Runs an export for as long as it is shown. */
export function ExportProgress({ asked }: { asked: ExportRequest }): JSX.Element {
  const [[done, total], setProgress] = useState([0, 0]);
  const [result, setResult] = useState<ExportResult>();
  const [fault, setFault] = useState<Problem>();
  useEffect(() => {
    const cancellation = new AbortController();
    runExport(asked, cancellation.signal, (...progress) => setProgress(progress)).then(setResult, setFault);
    return () => cancellation.abort();
  }, []);
  const { output } = asked;
  if (!result) {
    return (
      <Dialog
        title={fault ? `${output} was not made` : `Making ${output}`}
        buttons={
          <Button look="raised" onClick={closeDialog}>
            {fault ? 'Close' : 'Cancel'}
          </Button>
        }
      >
        {fault ? (
          <p role="alert">{`${fault.message} ${fault.remedy ?? ''}`}</p>
        ) : (
          <progress aria-label="Progress" value={done} max={total || 1} />
        )}
        {!fault && <p class="note">{total > 1 ? `Frame ${done} of ${total}` : 'Starting…'}</p>}
      </Dialog>
    );
  }
  const address = `file?${new URLSearchParams({ path: output })}`;
  const isOneFile = !output.includes('%');
  const buttons = (
    <>
      <span
        class="note"
        role="status"
      >{`Saved in ${documents.project.value?.folder}, in ${result.seconds.toFixed(1)} s`}</span>
      {isOneFile && (
        <a class="button raised" href={address} download={output}>
          <Download aria-hidden />
          Download a copy
        </a>
      )}
      <Button look="primary" submits>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title={`${output} is ready`} buttons={buttons} onSubmit={closeDialog}>
      {isOneFile && <Preview path={output} address={address} />}
      {result.warnings.map(({ message }) => (
        <p key={message} class="note">
          {message}
        </p>
      ))}
    </Dialog>
  );
}
