import type { Node } from 'jsonc-parser';
import type { Home } from '../platform/home';
import { isHookCommand, runsHookOf } from './hook-command';
import { append, remove, valueOf } from './json-text';
import { JsonFile } from './settings-file';
import { BLANK, noteEmpty, wereEmpty } from './were-empty';

const HOOKS = 'hooks';
/** Marks a `version` that we added. */
const VERSION = 'no version';

/** One hook of ours. Where hooks are listed flat, it is its own group. */
interface Entry {
  event: string;
  command: Node;
  hooks: Node;
  groups: Node;
  group: Node;
  hook: Node;
}

const itemsOf = (node: Node | undefined): Node[] => (node?.type === 'array' ? node.children ?? [] : []);

/** A settings file with hooks by event, in groups or flat. */
export class HookSettings extends JsonFile {
  /** The events, `hooks` itself or the whole file that the user had empty. */
  private readonly wereEmpty: string[];

  constructor(file: string, private readonly home: Home) {
    super(file);
    this.wereEmpty = this.ours().length > 0 ? wereEmpty(home, file) ?? [] : this.isBlank() ? [BLANK] : [];
  }

  has(event: string): boolean {
    return this.ours().some((entry) => entry.event === event && this.isCurrent(entry));
  }

  /** Our entries, each with the place of its group and its place in that. */
  places(): { event: string; group: number; hook: number }[] {
    return this.ours().filter((entry) => this.isCurrent(entry))
      .map(({ event, groups, group, hook }) => ({ event, group: itemsOf(groups).indexOf(group), hook: itemsOf(hook.parent).indexOf(hook) }));
  }

  addVersion(): void {
    if (this.get('version') !== undefined) return;
    const root = this.rootToEdit();
    this.text = append(this.text, root, 1, 'version');
    this.wereEmpty.push(VERSION);
  }

  /** An entry from another folder of ours is changed where it stands, as Codex trusts the user's other hooks by their places. */
  put(event: string, command: string, group: object): void {
    const stale = (): Entry | undefined => this.ours().find((entry) => entry.event === event && !this.isCurrent(entry));
    const old = this.has(event) ? undefined : stale()?.command;
    if (old) this.text = this.text.slice(0, old.offset) + JSON.stringify(command) + this.text.slice(old.offset + old.length);
    for (let entry = stale(); entry; entry = stale()) this.drop(entry);
    if (!this.has(event)) this.add(event, group);
  }

  /** Removes our entries, and what we made to hold them. */
  removeOurs(): void {
    for (let entry = this.ours().pop(); entry; entry = this.ours().pop()) this.drop(entry);
    const version = valueOf(this.root(), 'version');
    const needed = Object.values(this.get(HOOKS) ?? {}).flat().length > 0;
    if (version && !needed && this.wereEmpty.includes(VERSION)) this.text = remove(this.text, version);
    if (this.wereEmpty.includes(BLANK)) this.dropRoot();
  }

  override save(): boolean {
    const isNews = this.ours().length > 0 && String(wereEmpty(this.home, this.file) ?? []) !== String(this.wereEmpty);
    if (isNews) noteEmpty(this.home, this.file, this.wereEmpty);
    return super.save();
  }

  private add(event: string, group: object): void {
    const root = this.rootToEdit();
    const hooks = valueOf(root, HOOKS);
    const groups = this.expect(valueOf(hooks, event), 'array', `hooks.${event}`);
    if ((groups ?? hooks)?.children?.length === 0) this.wereEmpty.push(groups ? event : HOOKS);
    if (groups) this.text = append(this.text, groups, group);
    else this.text = hooks ? append(this.text, hooks, [group], event) : append(this.text, root, { [event]: [group] }, HOOKS);
  }

  private drop({ event, hooks, groups, group, hook }: Entry): void {
    const stays = (holder: Node | undefined, name = ''): boolean => holder?.children?.length !== 1 || this.wereEmpty.includes(name);
    this.text = remove(this.text, stays(hook.parent) ? hook : stays(groups, event) ? group : stays(hooks, HOOKS) ? groups : hooks);
  }

  private isCurrent({ command }: Entry): boolean {
    return runsHookOf(this.home, String(command.value));
  }

  private ours(): Entry[] {
    const hooks = this.expect(valueOf(this.root(), HOOKS), 'object', HOOKS);
    return hooks?.children?.flatMap(({ children: [key, groups] = [] }) => itemsOf(groups).flatMap((group) =>
      [group, ...itemsOf(valueOf(group, HOOKS))].flatMap((hook) => {
        const command = valueOf(hook, 'command');
        const text = String(command?.value);
        const isOurs = isHookCommand(text) || runsHookOf(this.home, text);
        return command && groups && isOurs ? [{ event: String(key?.value), command, hooks, groups, group, hook }] : [];
      }))) ?? [];
  }
}
