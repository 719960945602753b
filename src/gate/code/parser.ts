import type { Node, Parser } from 'web-tree-sitter';
import { readWasm } from '../../platform/bundle';
import type { Effect } from '../effect';
import { atEndOfVerdict } from '../memo';
import { BLOCKS, type Language, languageOf, syntaxOf } from './languages';
import type { Span } from './lexer';

/** Past either limit there is no tree, and checks that need one find nothing. */
const MAX_PARSED_CHARACTERS = 500_000;
const MAX_PARSE_MS = 1000;

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const loading = new Map<string, Promise<void>>();
const parsers = new Map<string, Parser>();

async function load(grammar: string): Promise<void> {
  const treeSitter = await (runtime ??= import('web-tree-sitter').then(async (module) => {
    await module.Parser.init({ wasmBinary: readWasm('web-tree-sitter').buffer });
    return module;
  }));
  const parser = new treeSitter.Parser().setLanguage(await treeSitter.Language.load(readWasm(`tree-sitter-${grammar}`)));
  parsers.set(grammar, parser);
}

export async function loadGrammars(effects: readonly Effect[]): Promise<void> {
  for (const effect of effects) {
    if (effect.kind !== 'file' || (effect.op === 'delete' ? effect.before : effect.after) === undefined) continue;
    const language = languageOf(effect.path);
    for (const { grammar } of (language === 'html' ? Object.values(BLOCKS) : [language]).map(syntaxOf)) {
      if (grammar && !loading.has(grammar)) loading.set(grammar, load(grammar));
      if (grammar) await loading.get(grammar);
    }
  }
}

/** Parses some spans of a text as if the rest were not there. Offsets stay those of the whole text. */
export function parse(text: string, language: Language, spans: readonly Span[]): Node | undefined {
  const parser = parsers.get(syntaxOf(language).grammar ?? '');
  if (!parser || spans.reduce((sum, { start, end }) => sum + end - start, 0) > MAX_PARSED_CHARACTERS) return undefined;
  const deadline = performance.now() + MAX_PARSE_MS;
  const tree = parser.parse(text, null, {
    includedRanges: spans.map(({ start, end }) =>
      ({ startIndex: start, endIndex: end, startPosition: { row: start, column: 0 }, endPosition: { row: end, column: 0 } })),
    progressCallback: () => performance.now() > deadline,
  });
  // Without a reset, the next parse would resume the abandoned one.
  if (tree) atEndOfVerdict(() => tree.delete());
  else parser.reset();
  return tree?.rootNode;
}

export const field = (node: Node | undefined, name: string): Node | undefined => node?.childForFieldName(name) ?? undefined;
export const spanOf = (node: Node): Span => ({ start: node.startIndex, end: node.endIndex });
