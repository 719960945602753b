// An agent's settings, edited as text so that all else in them stays byte for byte. A broken file is refused with its path and line.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { getNodeValue, type Node, visit } from 'jsonc-parser';
import { parse, TomlError } from 'smol-toml';
import { readSaved, refusal, treeOf } from '../platform/json';
import { replaceFile } from '../platform/replace';
import { valueOf } from './json-text';

const BOM = '\uFEFF';
const NEW_ROOT = '{}\n';

/** What editors allow in a settings file, and JSON does not. */
export type Liberty = 'byte-order mark' | 'comment' | 'trailing comma';

/** Where a path leads. A link whose target does not exist yet is still the user's link. */
function targetOf(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  const folder = targetOf(path.dirname(file));
  const own = path.join(folder, path.basename(file));
  return fs.lstatSync(own, { throwIfNoEntry: false }) ? targetOf(path.resolve(folder, fs.readlinkSync(own))) : own;
}

/** A file that need not exist yet. Change `text`, then `save`. */
export class SettingsFile {
  text: string;
  private readonly original: string;
  protected readonly bom: string;

  constructor(readonly file: string) {
    const { bytes, text } = readSaved(file);
    if (!isUtf8(bytes)) throw refusal(file, text, 0, 'it must be saved as UTF-8, and has the mark of UTF-16');
    this.bom = bytes.length > Buffer.byteLength(text) ? BOM : '';
    this.text = this.original = text;
  }

  /** Returns whether there was a change to save. */
  save(): boolean {
    if (this.text === this.original) return false;
    this.check();
    const target = targetOf(this.file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    replaceFile(target, this.bom + this.text);
    return true;
  }

  /** Throws unless the text can be read, so that a fault of ours cannot reach the file. */
  protected check(): void {}
}

/** JSON with comments. `json-text.ts` has the edits. */
export class JsonFile extends SettingsFile {
  private parsed?: { text: string; root: Node | undefined };

  root(): Node | undefined {
    const { file, text } = this;
    if (this.parsed?.text !== text) this.parsed = { text, root: this.expect(treeOf(file, text), 'object', 'the settings') };
    return this.parsed.root;
  }

  /** The root, which a file with no settings in it is given first. */
  rootToEdit(): Node {
    if (!this.root()) this.text += (/[^\n]$/.test(this.text) ? '\n' : '') + NEW_ROOT;
    return this.root() as Node;
  }

  /** The file is there, with no settings in it. */
  isBlank(): boolean {
    return !this.root() && fs.existsSync(this.file);
  }

  /** Takes back the root that `rootToEdit` gave, if nothing has been put in it since. */
  dropRoot(): void {
    const { offset } = this.root() ?? {};
    if (offset !== undefined && this.text.slice(offset).replace('\r', '') === NEW_ROOT) this.text = this.text.slice(0, offset);
  }

  get(...keys: string[]): unknown {
    const node = keys.reduce(valueOf, this.root());
    return node && getNodeValue(node);
  }

  /** The first that it takes, but for those `allowed`. */
  liberty(allowed: readonly Liberty[]): { name: Liberty; line: number } | undefined {
    this.root();
    const taken: { name: Liberty; line: number }[] = this.bom ? [{ name: 'byte-order mark', line: 1 }] : [];
    let comma = 0;
    visit(this.text, {
      onComment: (_offset, _length, line) => void taken.push({ name: 'comment', line: line + 1 }),
      onSeparator: (_sign, _offset, _length, line) => void (comma = line),
      // `root` has refused any other error.
      onError: () => void taken.push({ name: 'trailing comma', line: comma + 1 }),
    }, { allowEmptyContent: true });
    return taken.find(({ name }) => !allowed.includes(name));
  }

  expect(node: Node | undefined, type: Node['type'], name: string): Node | undefined {
    if (node && node.type !== type) throw refusal(this.file, this.text, node.offset, `${name} must be an ${type}, not the ${node.type}`);
    return node;
  }

  protected override check(): void {
    this.root();
  }
}

export class TomlFile extends SettingsFile {
  get(...keys: string[]): unknown {
    return keys.reduce((table: unknown, key) => (table as Record<string, unknown> | undefined)?.[key], this.root());
  }

  protected override check(): void {
    this.root();
  }

  private root(): unknown {
    try {
      return parse(this.text, { integersAsBigInt: 'asNeeded' });
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      // The parser's own message would quote the file, which may hold keys.
      throw refusal(this.file, this.text, this.text.split('\n', error.line).join('\n').length, 'not valid TOML');
    }
  }
}
