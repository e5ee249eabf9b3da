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

const resolved = (symbol: ts.Symbol, checker: ts.TypeChecker): ts.Symbol =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

const commentOn = (node: ts.Node): string =>
  ts
    .getJSDocCommentsAndTags(node)
    .map((doc) => ts.getTextOfJSDocComment(doc.comment))
    .join('\n');

/** The words that a name stands for, if it is a choice among words that its file keeps to itself. */
function privateChoices({ typeName }: ts.TypeReferenceNode, checker: ts.TypeChecker): string[] | undefined {
  const [alias] = checker.getSymbolAtLocation(typeName)?.declarations ?? [];
  if (!alias || !ts.isTypeAliasDeclaration(alias) || alias.modifiers || !ts.isUnionTypeNode(alias.type))
    return undefined;
  return alias.type.types.every(ts.isLiteralTypeNode) ? alias.type.types.map((word) => word.getText()) : undefined;
}

/** The words that `(typeof LIST)[number]` or `keyof typeof TABLE` stands for: a reader cannot look those constants up. */
function choicesOf(node: ts.Node, checker: ts.TypeChecker): string[] | undefined {
  if (ts.isTypeReferenceNode(node)) return privateChoices(node, checker);
  let operand = ts.isIndexedAccessTypeNode(node) ? node.objectType : ts.isTypeOperatorNode(node) && node.type;
  if (operand && ts.isParenthesizedTypeNode(operand)) operand = operand.type;
  if (!operand || !ts.isTypeQueryNode(operand)) return undefined;
  const named = checker.getSymbolAtLocation(operand.exprName);
  const constant = named && resolved(named, checker).valueDeclaration;
  let type = constant && ts.isVariableDeclaration(constant) ? constant.type : undefined;
  if (type && ts.isTypeOperatorNode(type)) type = type.type;
  if (type && ts.isTupleTypeNode(type)) return type.elements.map((word) => word.getText());
  return type && ts.isTypeLiteralNode(type) ? type.members.map(({ name }) => name?.getText() ?? '') : undefined;
}

/** The text of a declaration, with its choices spelt out. */
function spelt(declaration: ts.Node, checker: ts.TypeChecker): string {
  let text = declaration.getText();
  const visit = (node: ts.Node): void => {
    const words = choicesOf(node, checker)?.map((word) => `'${word.replace(/["']/g, '')}'`);
    if (words) text = text.replace(node.getText(), words.join(' | '));
    else node.forEachChild(visit);
  };
  visit(declaration);
  return text;
}

function codeOf(declaration: ts.Declaration, checker: ts.TypeChecker): string {
  return spelt(ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration, checker)
    .replace(/^(export )?(declare )?/, '')
    .replace(/^ *#private;\n/gm, '')
    .replace(/import\([^)]*\)\./g, '')
    .replace(/^ +/gm, (indent) => indent.slice(0, Math.ceil(indent.length / 4) + Math.floor(indent.length / 4)));
}

function describe(exported: ts.Symbol, checker: ts.TypeChecker): Export {
  const symbol = resolved(exported, checker);
  const declarations = symbol.declarations ?? [];
  return {
    name: exported.name,
    isType: !declarations.some((node) => ts.isFunctionDeclaration(node) || ts.isVariableDeclaration(node)),
    comment: [...new Set(declarations.map(commentOn))].filter(Boolean).join('\n\n'),
    code: declarations.map((node) => codeOf(node, checker)).join('\n'),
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
