// Readies a fresh clone for `npm start`, `npm test` and `npm run bench`. It is JavaScript because it runs before
// anything that reads TypeScript is installed.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';

// No dependency needs its install script, and node-av's would download a program that Kinora does not use.
if (!existsSync('node_modules/tsx')) {
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
}
mkdirSync('out', { recursive: true });
