import fs from 'node:fs';
import path from 'node:path';
import { applyEdits, createScanner, findNodeAtLocation, type JSONPath, type Node, parseTree } from 'jsonc-parser';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { realPath, statOf } from '../platform/files';
import type { Home } from '../platform/home';
import { parseJson } from '../platform/json';
import { shellQuote } from '../platform/text';

const Group = z.looseObject({ hooks: z.array(z.looseObject({ command: z.unknown().optional() })).optional() });
const Settings = z.looseObject({ hooks: z.record(z.string(), z.array(Group)).optional() });
const BOM = '\uFEFF';

/** Agents hash this, so it never changes. It exits 0 even with our folder gone. */
export const hookCommand = (home: Home, agent: string, event: string): string => `${shellQuote(home.at('hook'))} ${agent} ${event} 2>/dev/null || true`;

/** A settings file with hooks in groups by event. It is edited as text, so that all else in it stays byte for byte. */
export class HookSettings {
  private readonly original: string;
  private readonly bom: string;
  private text: string;

  constructor(private readonly file: string, private readonly home: Home) {
    const saved = statOf(file) ? fs.readFileSync(file, 'utf8') : '';
    this.bom = saved.startsWith(BOM) ? BOM : '';
    this.text = this.original = saved.slice(this.bom.length);
  }

  has(event: string): boolean {
    return this.ours().some((place) => place[1] === event);
  }

  add(event: string, group: object): void {
    const { hooks } = this.parsed();
    if (!this.node([])) this.text += '{}\n';
    if (!hooks) this.append([], { [event]: [group] }, 'hooks');
    else if (!hooks[event]) this.append(['hooks'], [group], event);
    else this.append(['hooks', event], group);
  }

  /** Removes our entries, and whatever held nothing else. */
  removeOurs(): void {
    for (let place = this.ours().pop(); place; place = this.ours().pop()) {
      const alone = (at: JSONPath): boolean => this.node(at.slice(0, -1))?.children?.length === 1;
      const group = place.slice(0, 3);
      const [event, hooks] = [group.slice(0, 2), group.slice(0, 1)];
      this.remove([place, group, event].find((at) => !alone(at)) ?? hooks);
    }
  }

  save(): void {
    if (this.text === this.original) return;
    this.parsed();
    // A link whose target does not exist yet is still the user's link.
    const link = fs.lstatSync(this.file, { throwIfNoEntry: false })?.isSymbolicLink();
    const target = realPath(link ? path.resolve(realPath(path.dirname(this.file)), fs.readlinkSync(this.file)) : this.file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    writeFileAtomic.sync(target, this.bom + this.text);
  }

  private parsed(): z.infer<typeof Settings> {
    return parseJson(this.file, this.text, Settings);
  }

  private ours(): JSONPath[] {
    const script = shellQuote(this.home.at('hook'));
    return Object.entries(this.parsed().hooks ?? {}).flatMap(([event, groups]) => groups.flatMap(({ hooks = [] }, group) =>
      hooks.flatMap(({ command }, index) => (String(command).startsWith(script) ? [['hooks', event, group, 'hooks', index]] : []))));
  }

  private node(at: JSONPath): Node | undefined {
    const root = parseTree(this.text, [], { allowTrailingComma: true });
    return root && findNodeAtLocation(root, at);
  }

  // The library's own `modify` reformats its neighbours and deletes the comments beside them.
  private append(at: JSONPath, value: unknown, key?: string): void {
    const parent = this.node(at);
    if (!parent) return;
    const eol = this.text.includes('\r\n') ? '\r\n' : '\n';
    const unit = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? '  ';
    const newline = (depth: number): string => eol + unit.repeat(depth);
    const entry = `\n${key ? `${JSON.stringify(key)}: ` : ''}${JSON.stringify(value, null, unit)}`.replaceAll('\n', newline(at.length + 1));
    const last = parent.children?.at(-1);
    const close = parent.offset + parent.length - 1;
    const end = this.text.slice(0, close).trimEnd().length;
    const needsComma = last && this.commaAfter(last) === undefined;
    this.text = applyEdits(this.text, [
      ...(needsComma ? [{ offset: last.offset + last.length, length: 0, content: ',' }] : []),
      { offset: end, length: 0, content: entry + (last || end < close ? '' : newline(at.length)) },
    ]);
  }

  private remove(at: JSONPath): void {
    const value = this.node(at);
    const node = value?.parent?.type === 'property' ? value.parent : value;
    if (!node) return;
    const siblings = node.parent?.children ?? [];
    const previous = siblings[siblings.indexOf(node) - 1];
    const comma = this.commaAfter(node) ?? (previous && this.commaAfter(previous));
    const lead = this.text.slice(0, node.offset).trimEnd();
    // The line break after a line comment has to stay if anything follows on our line.
    const start = /\/\/[^\n]*$/.test(lead.slice(-500)) && !/^,?\r?\n/.test(this.text.slice(node.offset + node.length)) ? node.offset : lead.length;
    this.text = applyEdits(this.text, [
      { offset: start, length: node.offset + node.length - start, content: '' },
      ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: '' }]),
    ]);
  }

  private commaAfter(node: Node): number | undefined {
    const scanner = createScanner(this.text, true);
    scanner.setPosition(node.offset + node.length);
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
  }
}
