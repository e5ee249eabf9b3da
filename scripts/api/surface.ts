// What the package exports, read from the declarations that `npm run build` writes.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import manifest from '../../package.json' with { type: 'json' };

export const ROOT: string = fileURLToPath(new URL('../..', import.meta.url));

export interface Entry {
  /** As it is imported. */
  readonly name: string;
  /** Its last word, which names its page. */
  readonly word: string;
  readonly declarations: string;
}

export const ENTRIES: readonly Entry[] = Object.entries(manifest.exports).flatMap(([path, entry]) => {
  if (typeof entry === 'string') return [];
  const name = manifest.name + path.slice(1);
  return [{ name, word: name.replace(/.*\//, ''), declarations: join(ROOT, entry.types) }];
});

export interface Export {
  readonly name: string;
  readonly isType: boolean;
  /** Empty if it has none. */
  readonly comment: string;
  /** Its declarations, with the comments on their members. */
  readonly code: string;
  /** The same for all entries that export it. */
  readonly identity: unknown;
}

const commentOn = (node: ts.Node): string =>
  ts
    .getJSDocCommentsAndTags(node)
    .map((doc) => ts.getTextOfJSDocComment(doc.comment))
    .join('\n');

function codeOf(declaration: ts.Declaration): string {
  const text = (ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration).getText();
  return text
    .replace(/^(export )?(declare )?/, '')
    .replace(/^ *#private;\n/gm, '')
    .replace(/import\([^)]*\)\./g, '')
    .replace(/^ +/gm, (indent) => indent.slice(0, Math.ceil(indent.length / 4) + Math.floor(indent.length / 4)));
}

function describe(exported: ts.Symbol, checker: ts.TypeChecker): Export {
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  const declarations = symbol.declarations ?? [];
  return {
    name: exported.name,
    isType: !declarations.some((node) => ts.isFunctionDeclaration(node) || ts.isVariableDeclaration(node)),
    comment: [...new Set(declarations.map(commentOn))].filter(Boolean).join('\n\n'),
    code: declarations.map(codeOf).join('\n'),
    identity: symbol,
  };
}

/** The exports of each entry, in the order of the alphabet. */
export function readSurface(): Map<Entry, Export[]> {
  const options = { module: ts.ModuleKind.NodeNext, types: [], noLib: true };
  const program = ts.createProgram(
    ENTRIES.map(({ declarations }) => declarations),
    options,
  );
  const checker = program.getTypeChecker();
  const exportsOf = ({ declarations }: Entry): Export[] => {
    const source = program.getSourceFile(declarations);
    const module = source && checker.getSymbolAtLocation(source);
    if (!module) throw new Error(`There is no ${declarations}. Run npm run build.`);
    const all = checker.getExportsOfModule(module).map((symbol) => describe(symbol, checker));
    return all.sort((a, b) => a.name.localeCompare(b.name, 'en'));
  };
  return new Map(ENTRIES.map((entry) => [entry, exportsOf(entry)]));
}
