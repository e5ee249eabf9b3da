import { CircleAlert, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { Editor } from '../editor/editor.tsx';
import { Choice } from '../parts/choice.tsx';
import { isTextFile } from '../shared/protocol.ts';
import { documents } from '../state/documents.ts';
import { errors, warnings } from '../state/film.ts';
import { edited, front, reveal } from '../state/layout.ts';
import { scriptPath } from '../state/script.ts';

const editedPath = (): string => edited.value?.file ?? scriptPath.value;

/** Chooses the file in the editor. */
export function FileChoice(): JSX.Element | null {
  const paths = new Set([scriptPath.value, editedPath(), ...documents.files.value.filter(isTextFile)]);
  if (front.left.value !== 'Script' || paths.size < 2) return null;
  return (
    <Choice isQuiet label="File" value={editedPath()} options={[...paths]} onChange={(file) => reveal({ file })} />
  );
}

function Problems(): JSX.Element | null {
  const all = [...errors.value, ...warnings.value];
  if (all.length === 0) return null;
  return (
    <ul class="problems" aria-label="Problems">
      {all.map(({ message, remedy, location }, i) => (
        <li key={`${location?.line} ${location?.column} ${message}`}>
          <button type="button" onClick={() => reveal(location)}>
            {i < errors.value.length ? (
              <CircleAlert class="error" aria-label="Error" />
            ) : (
              <TriangleAlert class="warning" aria-label="Warning" />
            )}
            <span>
              {message} <small>{remedy}</small>
            </span>
            {location && (
              <small>{`${location.file === editedPath() ? 'line' : location.file} ${location.line ?? ''}`}</small>
            )}
          </button>
        </li>
      ))}
    </ul>
  );
}

export function ScriptPanel(): JSX.Element {
  return (
    <>
      <Editor path={editedPath()} />
      <Problems />
    </>
  );
}
