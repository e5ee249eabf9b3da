// What could be typed at a place in a script.
import type { SyntaxNode } from '@lezer/common';
import { VALUE_TYPES } from '../check/shapes.ts';
import { OPERATIONS } from '../run/operations.ts';
import { parseStory } from '../syntax/parse.ts';
import { treeOf } from '../syntax/pieces.ts';
import { isClosed } from '../syntax/tokens.ts';
import { type Declaration, keyOf } from '../syntax/tree.ts';
import { RUN_LABELS, SCRIPT_LABELS } from '../types/labels.ts';
import { isFixed, type Labels, lookUp, type ObjectType } from '../types/row.ts';
import { TypeTable } from '../types/table.ts';

export interface Completion {
  readonly text: string;
  readonly kind: 'keyword' | 'type' | 'variable' | 'verb' | 'label' | 'function' | 'choice';
  readonly help?: string;
}

/** Stands for the word that is being typed, so that the parser says what kind of word it is. */
const PLACEHOLDER = '_';
const LONGEST_WORD = 100;

const keywords = (words: string): Completion[] => words.split(' ').map((text) => ({ text, kind: 'keyword' }));
const entries = (kind: Completion['kind'], all: Iterable<readonly [string, { help: string }]>): Completion[] =>
  [...all].map(([text, { help }]) => ({ text, kind, help }));

class Surroundings {
  readonly #text: string;
  readonly #table: TypeTable;
  readonly #declarations: readonly Declaration[];

  constructor(text: string, table: TypeTable) {
    this.#text = text;
    this.#table = table;
    this.#declarations =
      parseStory(text)
        .tree.scripts.at(-1)
        ?.declarations.filter(({ type }) => type) ?? [];
  }

  #textOf(node: SyntaxNode | null | undefined): string {
    return node ? this.#text.slice(node.from, node.to) : '';
  }

  #typeOf(name: SyntaxNode | null | undefined): ObjectType | undefined {
    const type = this.#declarations.find((each) => keyOf(each.name) === keyOf(this.#textOf(name)))?.type;
    return type && this.#table.get(type.text);
  }

  #labelsOf(sentence: SyntaxNode | null | undefined): Labels {
    if (sentence?.name !== 'Message') return sentence?.name === 'Run' ? RUN_LABELS : SCRIPT_LABELS;
    const verbs = this.#typeOf(sentence.firstChild)?.verbs ?? {};
    return lookUp(verbs, this.#textOf(sentence.getChild('Verb')))?.labels ?? {};
  }

  /** The argument of a sentence for each label that it has. */
  #given(sentence: SyntaxNode | null | undefined): Map<string | undefined, SyntaxNode> {
    const labels = this.#labelsOf(sentence);
    return new Map(
      sentence?.getChildren('Argument').map((node) => [lookUp(labels, this.#textOf(node.firstChild))?.name, node]),
    );
  }

  #labels(parent: SyntaxNode): Completion[] {
    if (parent.name === 'Member') {
      const labels = this.#typeOf(parent.firstChild)?.labels;
      return labels
        ? entries(
            'label',
            Object.entries(labels).filter(([, label]) => !isFixed(label)),
          )
        : entries(
            'label',
            [...OPERATIONS.member.values()].map((it) => [it.name, it]),
          );
    }
    const given = this.#given(parent.parent);
    const open = Object.entries(this.#labelsOf(parent.parent)).filter(
      ([name, { readOnly }]) => !readOnly && !given.has(name),
    );
    return [...entries('label', open), ...(parent.parent?.name === 'Run' ? keywords('ARG') : [])];
  }

  #choices(argument: SyntaxNode): Completion[] {
    const label = lookUp(this.#labelsOf(argument.parent), this.#textOf(argument.firstChild));
    if (!label?.key) return label?.choices?.map((text) => ({ text, kind: 'choice' })) ?? [];
    const labels = this.#typeOf(this.#given(argument.parent).get(label.key.object)?.lastChild)?.labels ?? {};
    return entries(
      'choice',
      Object.entries(labels).filter(([, each]) => !isFixed(each) && !each.readOnly),
    );
  }

  #variables(): Completion[] {
    return this.#declarations.map(({ name, type }) => ({
      text: name.text,
      kind: 'variable',
      help: type?.text.toUpperCase(),
    }));
  }

  at(node: SyntaxNode): Completion[] {
    const parent = node.parent as SyntaxNode;
    switch (node.name) {
      case 'String':
        return parent.name === 'Argument' ? this.#choices(parent) : [];
      case 'Verb':
        return entries('verb', Object.entries(this.#typeOf(parent.firstChild)?.verbs ?? {}));
      case 'Label':
        return this.#labels(parent);
      case 'TypeName':
      case 'DeclaredName': {
        const isFirst = parent.name === 'Declaration' && parent.from === node.from;
        if (node.name === 'DeclaredName' && !isFirst) return [];
        const types = this.#table.names.map((name) => [name, this.#table.get(name) as ObjectType] as const);
        return [...entries('type', [...VALUE_TYPES, ...types]), ...(isFirst ? keywords('AT') : [])];
      }
      case 'Fill':
        return [];
      case 'ScriptName':
        return parent.getChild('SCRIPT') ? [] : keywords('SCRIPT USE VAR AT');
      default:
        if (node.name === 'File' || parent.name === 'File') return keywords('SCRIPT USE VAR AT');
        if (/^(Message|Assignment|Moment|Block)$/.test(parent.name) && !node.prevSibling?.type.is(':=')) {
          return [...this.#variables(), ...keywords('AT IF ELSE ENDIF LOOP EXIT ENDLOOP RUN')];
        }
        return [
          ...this.#variables(),
          ...entries('function', [...OPERATIONS.call, ...OPERATIONS.constant]),
          ...keywords('TIME TRUE FALSE TRANS ROT SCALE'),
        ];
    }
  }
}

/** The words that suit the place `offset`, each of which would replace the text from `from` to there. */
export function completeStory(
  text: string,
  offset: number,
  ownTypes: readonly ObjectType[] = [],
): { from: number; options: Completion[] } {
  const typed = /[\p{L}\p{N}_]*$/u.exec(text.slice(Math.max(0, offset - LONGEST_WORD), offset))?.[0] ?? '';
  const from = offset - typed.length;
  const head = text.slice(0, from) + PLACEHOLDER;
  const node = treeOf(`${head};`)?.resolveInner(head.length, -1);
  if (!node) return { from, options: [] };
  const isInQuotes = node.name === 'String' && !isClosed(head, node.from);
  if (/^\d/.test(typed) && !isInQuotes) return { from, options: [] };
  return { from: isInQuotes ? node.from + 1 : from, options: new Surroundings(head, new TypeTable(ownTypes)).at(node) };
}
