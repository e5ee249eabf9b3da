// API Extractor's report of all that a program can reach: the exports, and the types that they mention.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { ENTRIES, type Entry, ROOT } from './surface.ts';

/** One module that holds all the entries, so that a type that several share is reported once. */
function umbrella(folder: string): string {
  const lines = ({ word, declarations }: Entry): string => {
    const path = relative(folder, declarations)
      .replaceAll('\\', '/')
      .replace(/\.d\.ts$/, '.js');
    return `import * as ${word}Entry from '${path}';\nexport { ${word}Entry };\n`;
  };
  const file = join(folder, 'entries.d.ts');
  writeFileSync(file, ENTRIES.map(lines).join(''));
  return file;
}

function configFor(folder: string): ExtractorConfig {
  const main = umbrella(folder);
  const compilerOptions = { target: 'ES2023', module: 'NodeNext', strict: true, skipLibCheck: true, types: [] };
  return ExtractorConfig.prepare({
    packageJsonFullPath: join(ROOT, 'package.json'),
    configObjectFullPath: undefined,
    configObject: {
      projectFolder: ROOT,
      mainEntryPointFilePath: main,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [main] } },
      apiReport: { enabled: true, reportFolder: folder, reportTempFolder: folder, includeForgottenExports: true },
    },
  });
}

export function apiReport(): string {
  const folder = mkdtempSync(join(ROOT, 'dist', 'api-'));
  try {
    Extractor.invoke(configFor(folder), {
      localBuild: true,
      messageCallback: (message) => {
        message.handled = true;
      },
    });
    // Without its remarks on comments, the report changes only when the API does.
    return readFileSync(join(folder, 'kinora.api.md'), 'utf8').replace(/^ *\/\/.*\n/gm, '');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
