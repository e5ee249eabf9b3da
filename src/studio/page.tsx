// The studio's page starts here.
import { effect } from '@preact/signals';
import { render } from 'preact';
import { App } from './app.tsx';
import { acceptDrops } from './menus/uploads.ts';
import { listenForShortcuts } from './shortcuts.tsx';
import { documents } from './state/documents.ts';
import { isProgram, playback, showFilm } from './state/film.ts';
import { reveal } from './state/layout.ts';
import { isDark } from './state/preferences.ts';
import { isEmpty } from './state/script.ts';
import { followSelection } from './state/selection.ts';
import { shareDrafts } from './together/drafts.ts';
import { joinOthers } from './together/state.ts';
import { FIRST_LENS, lookThrough } from './view/views.ts';

effect(() => {
  document.documentElement.style.colorScheme = isDark.value ? 'dark' : 'light';
});

documents.project.subscribe((project) => {
  if (!project) return;
  document.title = `${project.film} – Kinora Studio`;
  if (isProgram(project.film)) void reveal({ file: project.film }, false);
  if (isEmpty.value) lookThrough(FIRST_LENS);
});

addEventListener('beforeunload', (event) => {
  // With the line up, the server has every edit, and writes it when the page goes.
  const isSafe = documents.isSaved.value || (documents.isOnline.value && !documents.failure.value);
  if (!isSafe) event.preventDefault();
});

playback.presents = false;
showFilm();
followSelection();
listenForShortcuts();
acceptDrops();
joinOthers();
shareDrafts();
documents.connect();
// The timeline's canvas cannot wait for a font as text does.
await document.fonts.load('1em Inter').catch(() => undefined);
render(<App />, document.body);
