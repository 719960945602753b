import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import type { Node } from 'jsonc-parser';
import writeFileAtomic from 'write-file-atomic';
import type { Home } from '../platform/home';
import { refusal, treeOf } from '../platform/json';
import { readSettings, updateSettings } from '../platform/settings';
import { runsHookOf } from './hook-command';
import { append, remove, valueOf } from './json-text';

const BOM = '\uFEFF';
const HOOKS = 'hooks';

/** Where a path leads. A link whose target does not exist yet is still the user's link. */
function targetOf(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  const folder = targetOf(path.dirname(file));
  const own = path.join(folder, path.basename(file));
  return fs.lstatSync(own, { throwIfNoEntry: false }) ? targetOf(path.resolve(folder, fs.readlinkSync(own))) : own;
}

const itemsOf = (node: Node | undefined): Node[] => (node?.type === 'array' ? node.children ?? [] : []);

/** A settings file with hooks in groups by event. It is edited as text, so that all else in it stays byte for byte. */
export class HookSettings {
  private readonly original: string;
  private readonly bom: string;
  private text: string;
  /** The events, or `hooks` itself, that the user had empty. */
  private wereEmpty: string[];

  constructor(private readonly file: string, private readonly home: Home) {
    const bytes = fs.statSync(file, { throwIfNoEntry: false }) ? fs.readFileSync(file) : Buffer.alloc(0);
    const saved = bytes.toString();
    if (!isUtf8(bytes)) throw refusal(file, saved, saved.indexOf('\uFFFD'), 'a character that is not UTF-8');
    this.bom = saved.startsWith(BOM) ? BOM : '';
    this.text = this.original = saved.slice(this.bom.length);
    this.wereEmpty = this.ours().length > 0 ? readSettings(home).wereEmpty?.[file] ?? [] : [];
  }

  has(event: string): boolean {
    return this.ours().some((entry) => entry.event === event);
  }

  isOn(setting: string): boolean {
    return valueOf(this.root(), setting)?.value === true;
  }

  add(event: string, group: object): void {
    const root = this.root();
    if (!root) {
      this.text += `${/[^\n]$/.test(this.text) ? '\n' : ''}{}\n`;
      return this.add(event, group);
    }
    const hooks = valueOf(root, HOOKS);
    const groups = valueOf(hooks, event);
    this.expect(groups, 'array', `hooks.${event}`);
    if ((groups ?? hooks)?.children?.length === 0) this.wereEmpty.push(groups ? event : HOOKS);
    if (groups) this.text = append(this.text, groups, group);
    else this.text = hooks ? append(this.text, hooks, [group], event) : append(this.text, root, { [event]: [group] }, HOOKS);
  }

  /** Removes our entries, and what we made to hold them. */
  removeOurs(): void {
    for (let entry = this.ours().pop(); entry; entry = this.ours().pop()) {
      const { event, hooks, groups, group, hook } = entry;
      const stays = (holder: Node | undefined, name = ''): boolean => holder?.children?.length !== 1 || this.wereEmpty.includes(name);
      this.text = remove(this.text, stays(hook.parent) ? hook : stays(groups, event) ? group : stays(hooks, HOOKS) ? groups : hooks);
    }
  }

  /** Returns whether there was a change to save. */
  save(): boolean {
    if (this.text === this.original) return false;
    // Parses the result, so that a fault of ours cannot reach the file.
    const connected = this.ours().length > 0;
    const { wereEmpty = {} } = readSettings(this.home);
    if (connected && String(wereEmpty[this.file] ?? []) !== String(this.wereEmpty)) {
      updateSettings(this.home, { wereEmpty: { ...wereEmpty, [this.file]: this.wereEmpty } });
    }
    const target = targetOf(this.file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    writeFileAtomic.sync(target, this.bom + this.text);
    return true;
  }

  private root(): Node | undefined {
    const root = treeOf(this.file, this.text);
    this.expect(root, 'object', 'the settings');
    this.expect(valueOf(root, HOOKS), 'object', HOOKS);
    return root;
  }

  private expect(node: Node | undefined, type: Node['type'], name: string): void {
    if (node && node.type !== type) throw refusal(this.file, this.text, node.offset, `${name} must be an ${type}, not the ${node.type}`);
  }

  private ours(): { event: string; hooks: Node; groups: Node; group: Node; hook: Node }[] {
    const hooks = valueOf(this.root(), HOOKS);
    return hooks?.children?.flatMap(({ children: [key, groups] = [] }) => (groups ? itemsOf(groups).flatMap((group) =>
      itemsOf(valueOf(group, HOOKS))
        .filter((hook) => runsHookOf(this.home, String(valueOf(hook, 'command')?.value)))
        .map((hook) => ({ event: String(key?.value), hooks, groups, group, hook }))) : [])) ?? [];
  }
}
