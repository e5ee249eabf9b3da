import { X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';

/** A caption, and controls beside it. */
export function Row({
  name,
  help,
  isSet,
  onUnset,
  children,
}: {
  name: string;
  help?: string;
  isSet?: boolean;
  onUnset?: () => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class={isSet ? 'row set' : 'row'}>
      <span class="caption" title={help}>
        <span>{name.toLowerCase().replaceAll('_', ' ')}</span>
        {onUnset && (
          <button
            type="button"
            class="unset"
            aria-label={`Reset ${name}`}
            title="Take this out of the script"
            onClick={onUnset}
          >
            <X aria-hidden />
          </button>
        )}
      </span>
      <span class="controls">{children}</span>
    </div>
  );
}
