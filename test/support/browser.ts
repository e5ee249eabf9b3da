// Real Chromium for tests. One browser of each kind serves a test file, and each page has a profile of its own.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, onTestFinished } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe', 'msedge.exe'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];
const QUIET = ['background-networking', 'component-update', 'sync', 'default-apps', 'quic'].map(
  (it) => `--disable-${it}`,
);

function findChromium(): string | undefined {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [process.env.CHROMIUM ?? '', ...onPath, ...USUAL_PLACES, chromium.executablePath()].find(existsSync);
}

/** The system's package where no password is needed for it, and otherwise Playwright's own build. */
function installChromium(): void {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const run = (program: string, ...args: string[]) => spawnSync(program, args, { env, timeout: 300_000 }).status === 0;
  if (process.getuid?.() === 0 && run('apt-get', 'update', '-qq')) {
    // Test files run side by side, so another may hold the lock for the same purpose.
    run('apt-get', '-o', 'DPkg::Lock::Timeout=300', 'install', '-y', '-qq', '--no-install-recommends', 'chromium');
  }
  const playwright = dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
  if (!findChromium()) run(process.execPath, join(playwright, 'cli.js'), 'install', 'chromium');
}

/** Where Chromium is, once it has been installed if need be. */
function chromiumPath(): string {
  if (!findChromium()) installChromium();
  const found = findChromium();
  if (found) return found;
  throw new Error(
    'These tests need Chromium, which was not found and could not be installed. Install Chromium or Chrome ' +
      '(such as with "sudo apt-get install chromium" or "npx playwright-core install chromium"), or set CHROMIUM to its path.',
  );
}

const browsers = new Map<boolean, Promise<Browser>>();

function browserFor(webgl: boolean): Promise<Browser> {
  const graphics = webgl
    ? ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']
    : ['--disable-gpu', '--disable-3d-apis'];
  const browser =
    browsers.get(webgl) ??
    chromium.launch({
      executablePath: chromiumPath(),
      args: [...graphics, ...QUIET, '--no-first-run', '--mute-audio'],
    });
  browsers.set(webgl, browser);
  return browser;
}

afterAll(async () => {
  await Promise.allSettled([...browsers.values()].map(async (browser) => (await browser).close()));
  browsers.clear();
});

export interface TestPage extends Page {
  /** The address of all that it has asked for, but for what is in its own memory. */
  readonly asked: string[];
  /** Uncaught errors, and errors on its console. */
  readonly faults: string[];
}

/** A page that is closed when the running test ends. With `webgl: false`, the browser has no WebGL. */
export async function openPage(url: string, options: BrowserContextOptions & { webgl?: boolean } = {}) {
  const { webgl = true, ...profile } = options;
  const context = await (await browserFor(webgl)).newContext({ viewport: { width: 800, height: 560 }, ...profile });
  onTestFinished(() => context.close());
  const page: TestPage = Object.assign(await context.newPage(), { asked: [], faults: [] });
  context.on('request', (request) => /^(blob|data):/.test(request.url()) || page.asked.push(request.url()));
  page.on('pageerror', (error) => page.faults.push(error.stack ?? error.message));
  page.on('console', (message) => message.type() === 'error' && page.faults.push(message.text()));
  await page.goto(url, { timeout: 120_000 });
  return page;
}
