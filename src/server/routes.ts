// The table of what the server answers. The gate has seen every request before it gets here.
import { join } from 'node:path';
import { pathOfBundled } from '../jobs/bundled-files.ts';
import { PACKAGE_ROOT } from '../jobs/installation.ts';
import { pack } from '../jobs/page/pack.ts';
import type { Question } from '../jobs/page/questions.ts';
import { runExport } from './export.ts';
import { bodyOf, type Exchange, type MediaTypes, type Route, sendFile } from './http.ts';
import { actOnJob, sendJobs } from './jobs.ts';

const APP = join(PACKAGE_ROOT, 'dist', 'studio');
export const LARGEST_UPLOAD = 512 << 20;

const APP_TYPES: MediaTypes = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.ttf': 'font/ttf',
};
const SHOWN_TYPES: MediaTypes = {
  '.png': 'image/png',
  '.gif': 'image/gif',
  '.mp4': 'video/mp4',
  '.webm': 'video/webm',
  '.wav': 'audio/wav',
};

const PAGE_POLICY = [
  "default-src 'self' blob: data:",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "frame-ancestors 'none'",
].join('; ');
/** The worker runs the user's film, which is a program, but one that has no business with the network. */
const WORKER_POLICY = "default-src 'self' blob: data: 'unsafe-eval'";

const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='%235b7cfa'%3E%3Ccircle cx='16' cy='9' r='7'/%3E%3Ccircle cx='7' cy='17' r='5' opacity='.5'/%3E%3C/svg%3E";

function sendPage({ response, gate, role, query, workspace }: Exchange): void {
  workspace.projectFor(query.get('film'));
  response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8', 'Content-Security-Policy': PAGE_POLICY });
  response.end(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Kinora Studio</title>
<base href="/${gate.issue(role)}/">
<link rel="icon" href="${ICON}">
<link rel="stylesheet" href="app/style.css">
<script type="module" src="app/page.js"></script>
<noscript>The studio needs JavaScript.</noscript>
</html>`);
}

function sendApp(exchange: Exchange): Promise<void> {
  exchange.response.setHeader('Content-Security-Policy', WORKER_POLICY);
  return sendFile(exchange, join(APP, exchange.path.slice('app/'.length)), APP_TYPES);
}

async function answerFilm({ query, response, workspace }: Exchange): Promise<void> {
  const question = { kind: query.get('kind'), path: query.get('path') } as Question;
  if (question.kind !== 'bundled') workspace.folder.resolve(question.path);
  const bytes = pack(await workspace.ask(question));
  response.writeHead(200, { 'Content-Type': 'application/octet-stream' }).end(bytes);
}

/** It never replaces a file: one of the same name and other contents gets a number. */
async function takeUpload(exchange: Exchange): Promise<void> {
  const { folder } = exchange.workspace;
  const wanted = folder.nameOf(folder.resolve(exchange.query.get('path')));
  const bytes = await bodyOf(exchange, LARGEST_UPLOAD);
  const isThere = folder.read(wanted, LARGEST_UPLOAD)?.equals(bytes);
  const path = isThere ? wanted : folder.free(wanted);
  if (!isThere) folder.add(path, bytes);
  exchange.response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify({ path }));
}

export const ROUTES: readonly Route[] = [
  { method: 'GET', path: /^$/, answer: sendPage },
  { method: 'GET', path: /^app\/(chunks\/)?\w[\w.-]*$/, answer: sendApp },
  {
    method: 'GET',
    path: /^fonts\/Inter-(Regular|Bold)\.ttf$/,
    answer: (it) => sendFile(it, pathOfBundled(it.path), APP_TYPES),
  },
  { method: 'GET', path: /^ask$/, answer: answerFilm },
  {
    method: 'GET',
    path: /^file$/,
    answer: (it) => sendFile(it, it.workspace.folder.resolve(it.query.get('path')), SHOWN_TYPES),
  },
  { method: 'POST', path: /^file$/, answer: takeUpload },
  { method: 'POST', path: /^export$/, answer: runExport },
  { method: 'GET', path: /^jobs$/, answer: sendJobs },
  { method: 'POST', path: /^jobs\/(cancel|retry|fetch)$/, answer: actOnJob },
];
