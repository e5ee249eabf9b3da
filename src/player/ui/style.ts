/** The player's look. `--paper` and `--ink` are set from the film's background, so that the two are of a piece. */
export const STYLE = /* css */ `
:host { display: block; container-type: inline-size; outline: none; }
:host([hidden]), [hidden] { display: none !important; }
* { box-sizing: border-box; }
.player {
  --paper: #101418; --ink: #f0f3f6; --accent: var(--kinora-accent, #5c9fe0); --alarm: #f0625d;
  --faint: color-mix(in srgb, var(--ink) 62%, transparent);
  --line: color-mix(in srgb, var(--ink) 17%, transparent);
  --wash: color-mix(in srgb, var(--ink) 8%, transparent);
  display: grid; grid-template: 'stage' minmax(0, 1fr) 'panel' auto 'bar' auto / minmax(0, 1fr); height: 100%;
  overflow: hidden; border-radius: inherit; background: var(--paper); color: var(--ink);
  font: 14px/1.35 Inter, system-ui, -apple-system, "Segoe UI", sans-serif; font-variant-numeric: tabular-nums;
  -webkit-tap-highlight-color: transparent;
}
.player.light { --ink: #16191d; --accent: var(--kinora-accent, #1f6fc4); --alarm: #cf3630; }
.stage { grid-area: stage; position: relative; min-height: 100%; max-height: 100%; width: 100%; aspect-ratio: var(--shape, 16 / 9); }
.viewport { position: absolute !important; inset: 0; outline: none; touch-action: pan-y; cursor: grab; }
.viewport:active { cursor: grabbing; }
.viewport:focus, .live .viewport { touch-action: none; }
.panel { grid-area: panel; max-height: 45vh; overflow-y: auto; width: min(100%, 1120px); margin: 0 auto; padding: 0 20px; }
.controls {
  display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, max(220px, 100% / var(--count, 3) - 32px)), 1fr));
  gap: 2px 32px; max-width: calc(var(--count, 3) * 420px); margin: 0 auto; padding-top: 10px;
}
.controls:empty, .readouts:empty { display: none; }
.slider, .field { display: grid; grid-template-columns: minmax(0, 1fr) auto; column-gap: 12px; align-content: start; }
label span { color: var(--faint); overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
label input { grid-column: 1 / -1; }
.presses { display: flex; flex-wrap: wrap; gap: 8px; justify-content: center; grid-column: 1 / -1; padding: 4px 0; }
.readouts { display: flex; flex-wrap: wrap; justify-content: center; gap: 2px 24px; margin: 8px 0 0; font-size: 13px; }
.readouts div { display: flex; gap: 8px; }
.readouts:has(> :nth-child(5)) { display: grid; grid-template-columns: repeat(auto-fill, minmax(150px, 1fr)); }
.readouts:has(> :nth-child(5)) div { justify-content: space-between; }
.readouts:has(> :nth-child(5)) dd { text-align: right; }
dt { color: var(--faint); }
dd { margin: 0; min-width: 6ch; }
button, input { font: inherit; color: inherit; margin: 0; }
button { border: 0; background: none; cursor: pointer; border-radius: 9px; transition: background .12s; touch-action: manipulation; }
button:disabled { opacity: .35; cursor: default; }
:is(button, input):focus-visible { outline: 2px solid var(--accent); outline-offset: -1px; }
.press { padding: 7px 16px; background: var(--wash); box-shadow: inset 0 0 0 1px var(--line); font-weight: 500; }
.press:active { background: var(--accent) !important; color: var(--paper); }
.icon { flex: none; display: grid; place-items: center; width: 38px; height: 38px; padding: 0; }
.icon svg { width: 22px; height: 22px; stroke: currentColor; stroke-width: 1.7; stroke-linecap: round; stroke-linejoin: round; }
@media (hover: hover) { .icon:enabled:hover { background: var(--wash); } .press:hover { background: var(--line); } }
.icon.beckons { background: var(--accent) !important; color: var(--paper); }
input[type=text] { width: 100%; margin: 3px 0 6px; padding: 6px 10px; border: 1px solid var(--line); border-radius: 8px; background: var(--wash); }
input[type=range] {
  appearance: none; -webkit-appearance: none; display: block; width: 100%; height: 26px; border-radius: 6px; cursor: pointer; touch-action: pan-y;
  --at: calc(7px + var(--filled, 0) * (100% - 14px));
  background: linear-gradient(to right, var(--accent) var(--at), var(--line) var(--at)) center / 100% 4px no-repeat;
}
input::-webkit-slider-thumb { -webkit-appearance: none; width: 14px; height: 14px; border-radius: 50%; background: var(--ink); box-shadow: 0 0 0 3px var(--paper); }
input::-moz-range-thumb { border: 0; width: 14px; height: 14px; border-radius: 50%; background: var(--ink); box-shadow: 0 0 0 3px var(--paper); }
.bar { grid-area: bar; display: flex; align-items: center; gap: 10px; width: min(100%, 1120px); margin: 0 auto; padding: 6px 10px; }
.bar.recording { --accent: var(--alarm); }
.recording [title^=Stop] { color: var(--alarm); }
.bar.still > :not(.tools) { visibility: hidden; }
.clock { flex: none; font-size: 13px; white-space: pre; }
.whole { color: var(--faint); }
.track { position: relative; flex: 1; min-width: 40px; }
.marks { position: absolute; inset: 0 7px; pointer-events: none; }
.marks i { position: absolute; top: 50%; width: 2px; height: 12px; margin: -6px -1px; border-radius: 1px; background: var(--faint); }
.tools { display: flex; flex: none; }
.tools svg { opacity: .7; }
.start { position: absolute; inset: 0; margin: auto; width: 72px; height: 72px; border-radius: 50%; color: #fff; background: rgb(0 0 0 / .55) !important; box-shadow: 0 0 0 1px rgb(255 255 255 / .3); }
.start svg { width: 38px; height: 38px; }
.spinner { position: absolute; inset: 0; margin: auto; width: 32px; height: 32px; border: 3px solid var(--line); border-top-color: var(--accent); border-radius: 50%; animation: spin .9s linear infinite; }
@keyframes spin { to { rotate: 1turn; } }
.notice {
  position: absolute; z-index: 1; top: 12px; left: 12px; right: 12px; max-width: 640px; max-height: calc(100% - 24px); margin: auto; overflow: auto;
  display: flex; gap: 8px; align-items: start; padding: 6px 6px 6px 16px; border-radius: 10px; border-left: 3px solid var(--alarm);
  background: color-mix(in srgb, var(--ink) 10%, var(--solid, #101418)); box-shadow: 0 6px 24px rgb(0 0 0 / .35); color: var(--faint);
}
.notice div { flex: 1; min-width: 0; padding: 8px 0; overflow-wrap: anywhere; white-space: pre-wrap; }
.notice strong { display: block; color: var(--ink); font-weight: 500; }
.notice code { font: 12px ui-monospace, monospace; }
.notice .press { margin-top: 3px; color: var(--ink); }
@media (pointer: coarse) { input[type=range] { height: 38px; } input[type=text] { font-size: 16px; } .icon:not(.start) { height: 44px; } .press { padding-block: 11px; } }
@container (min-width: 800px) {
  .player:has(.many) { grid-template: 'stage panel' minmax(0, 1fr) 'bar bar' auto / minmax(0, 1fr) 270px; }
  .panel:has(.many) { align-self: center; max-height: 100%; padding-block: 8px; }
  .many { row-gap: 8px; }
  .many + .readouts div { width: 100%; justify-content: space-between; }
  .many + .readouts dd { text-align: right; }
}
@container (max-width: 520px) { .whole { display: none; } .bar { gap: 6px; padding-inline: 6px; } .panel { padding-inline: 16px; } .tools .icon { width: 34px; } }
`;
