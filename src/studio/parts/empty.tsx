import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';

/** What a panel says while it has nothing to show, and what to do about that. */
export function Empty({ icon: Icon, children }: { icon: LucideIcon; children: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <Icon aria-hidden />
      {children}
    </div>
  );
}
