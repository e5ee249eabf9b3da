// Importing this defines <kinora-player>.
import { KinoraPlayer } from './element.ts';

export { KinoraPlayer };

declare global {
  interface HTMLElementTagNameMap {
    'kinora-player': KinoraPlayer;
  }
}

if (globalThis.customElements && !customElements.get('kinora-player'))
  customElements.define('kinora-player', KinoraPlayer);
