// npm runs this when it packs Kinora or installs it from git, and also when a project links to an installed copy,
// which is built already and has no source.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (existsSync('src')) execSync('npm run -s build', { stdio: 'inherit' });
