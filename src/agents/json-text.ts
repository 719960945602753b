// Edits of JSON with comments that undo each other exactly. The library's `modify` reformats its neighbours and deletes their comments.
import { applyEdits, createScanner, type Node } from 'jsonc-parser';

/** Of keys that are repeated the last counts, as it does for the agent. */
export function valueOf(object: Node | undefined, key: string): Node | undefined {
  return object?.type === 'object' ? object.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1] : undefined;
}

const endOf = (node: Node): number => node.offset + node.length;
const depthOf = ({ parent }: Node): number => (parent ? depthOf(parent) + (parent.type === 'property' ? 0 : 1) : 0);
const rootOf = (node: Node): Node => (node.parent ? rootOf(node.parent) : node);

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function layoutOf(text: string, node: Node): { unit: string; newline: (depth: number) => string } {
  const root = rootOf(node);
  if (root.children?.length && !text.slice(root.offset, endOf(root)).includes('\n')) return { unit: '', newline: () => '' };
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  return { unit, newline: (depth) => (text.includes('\r\n') ? '\r\n' : '\n') + unit.repeat(depth) };
}

/** Adds a last item to an array, or with `key` a last property to an object, laid out like the rest of the file. */
export function append(text: string, parent: Node, value: unknown, key?: string): string {
  const { unit, newline } = layoutOf(text, parent);
  const depth = depthOf(parent);
  const entry = `\n${key ? `${JSON.stringify(key)}: ` : ''}${JSON.stringify(value, null, unit)}`.replaceAll('\n', newline(depth + 1));
  const last = parent.children?.at(-1);
  const end = text.slice(0, endOf(parent) - 1).trimEnd().length;
  const trailingComma = last && commaAfter(text, last) !== undefined;
  return applyEdits(text, [
    ...(last && !trailingComma ? [{ offset: endOf(last), length: 0, content: ',' }] : []),
    { offset: end, length: 0, content: entry + (trailingComma ? ',' : '') },
    ...(end === parent.offset + 1 ? [{ offset: endOf(parent) - 1, length: 0, content: newline(depth) }] : []),
  ]);
}

/** Removes an item, or the property whose value it is. */
export function remove(text: string, value: Node): string {
  const node = value.parent?.type === 'property' ? value.parent : value;
  const { children: siblings = [], offset: opening = 0, length = 0 } = node.parent ?? {};
  const previous = siblings[siblings.indexOf(node) - 1];
  const ownComma = commaAfter(text, node);
  const comma = ownComma ?? (previous && commaAfter(text, previous));
  const gapStart = previous ? endOf(previous) : opening + 1;
  const gap = text.slice(gapStart, node.offset).trimEnd();
  const rest = text.slice(endOf(node));
  // The line break after a line comment has to stay if anything follows on our line.
  const afterLineComment = gap.match(/\/\*[^]*?\*\/|\/\/.*|,/g)?.at(-1)?.startsWith('//');
  const start = afterLineComment && !/^,?[ \t]*\r?\n/.test(rest) ? node.offset : gapStart + gap.length;
  const close = opening + length - 1;
  // The break that `append` gave an empty parent.
  const emptied = siblings.length === 1 && !gap && ownComma === undefined;
  const closingBreak = (emptied && /\r?\n[ \t]*$/.exec(/^\s*(?=[\]}])/.exec(rest)?.[0] ?? '')?.[0]) || '';
  return applyEdits(text, [
    { offset: start, length: endOf(node) - start, content: '' },
    { offset: close - closingBreak.length, length: closingBreak.length, content: '' },
    ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: '' }]),
  ]);
}
