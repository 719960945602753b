// One request, and the files as they were when it was made. An agent that mends what it found must not take the evidence away.
import path from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import type { Effect } from '../../gate/effect';
import { filesOf } from '../../gate/effects/changes';
import { Repository } from '../../intent/reader/repository';
import { inside, readText, realPath, statOf } from '../../platform/files';
import type { Home } from '../../platform/home';
import { liesOff } from '../../platform/settings';
import { resolvePath, slashed } from '../../platform/system';
import { holdsSecrets } from '../../store/redact';
import type { Material } from './questions';

/** Characters of the request and its files together. Nothing is cut to fit, since the defect may lie in what was cut. */
export const MAX_MATERIAL = 120_000;
const MAX_FILES = 12;
const MAX_KEPT = 40;
const NAMES_AT_ONCE = 20;
const MAX_NAME = 300;

/** A name may be quoted, stand between spaces, or touch the words of a script that has none. */
const NAMES = [/(?<=["'`])[^"'`\n]{1,300}(?=["'`])/g, /[^\s"'`<>()[\]{},;，。、：？！¿¡]+/g, /[\w./\\-]+/g];

/** Without the `@` of a mention, a line number or the end of a sentence. */
const bare = (name: string): string => slashed(name.trim()).replace(/^@|^file:\/\//, '').replace(/(?::\d+|#L\d+).*|[.:!?*]{1,5}$/, '');

/** Each may cost a look at the disk, so hooks are let through in between. */
async function* namesIn(text: string): AsyncGenerator<string> {
  const names = new Set(NAMES.flatMap((pattern) => text.match(pattern) ?? []));
  let seen = 0;
  for (const name of names) {
    if (seen++ % NAMES_AT_ONCE === 0) await breathe();
    if (name.length <= MAX_NAME && bare(name)) yield bare(name);
  }
}

export class Sources {
  private readonly at = Date.now();
  /** The text of each file before the agent first changed it, or `null` for one that it made. */
  private readonly before = new Map<string, string | null>();
  private readonly repository: Repository;

  constructor(readonly request: string, private readonly worktree: string, private readonly cwd: string, private readonly home: Home) {
    this.repository = new Repository(worktree);
  }

  /** Called before the effects take place. */
  keep(effects: readonly Effect[]): void {
    for (const { op, file, before } of filesOf(effects).slice(0, MAX_KEPT)) {
      if (this.before.has(file) || this.before.size >= MAX_KEPT) continue;
      if (op === 'create') this.before.set(file, null);
      else if (before !== undefined && before.length <= MAX_MATERIAL && this.isUntouched(file)) this.before.set(file, before);
    }
  }

  /** A text that names a secret file, or one in a folder that is off, may quote it too: agents do, and editors add what is selected. */
  async isPrivate(text: string): Promise<boolean> {
    for await (const name of namesIn(text)) {
      if ((/[./]/.test(name) || holdsSecrets(name)) && this.filesCalled(name).some((file) => this.isWithheld(file))) return true;
    }
    return false;
  }

  /** The files that the user's words name. A name that fits several is passed over. */
  async namedIn(typed: string): Promise<string[]> {
    const files = [];
    for await (const name of namesIn(typed)) files.push(this.find(name));
    return files.filter((file) => file !== undefined);
  }

  find(name: string): string | undefined {
    const [file, ...others] = this.filesCalled(bare(name));
    return others.length === 0 ? file : undefined;
  }

  /** `undefined` unless every one of the files can be had, whole. They are sorted, so that their order tells nothing. */
  material(wanted: readonly string[]): Material | undefined {
    const files: Material['files'] = [];
    let size = this.request.length;
    for (const file of [...new Set(wanted)].sort()) {
      const relative = inside(this.worktree, realPath(file));
      if (!relative || /(^|\/)\.git\//.test(relative) || this.isWithheld(file) || files.length === MAX_FILES) return undefined;
      const text = this.before.get(realPath(file)) ?? (this.isUntouched(file) ? readText(file) : undefined);
      if (text === undefined || text.includes('\0') || (size += text.length) > MAX_MATERIAL) return undefined;
      if (!files.some((each) => each.path === relative)) files.push({ path: relative, text });
    }
    return { request: this.request, files };
  }

  /** By its path, or else by the end of one. What the agent made in this turn may hold its answer, and does not count. */
  private filesCalled(name: string): string[] {
    const existed = (file: string): boolean => {
      const kept = this.before.size > 0 ? this.before.get(realPath(file)) : undefined;
      return kept === undefined ? statOf(file)?.isFile() === true : kept !== null;
    };
    const direct = [...new Set([this.cwd, this.worktree])].map((folder) => resolvePath(folder, name)).find(existed);
    if (direct) return [direct];
    return this.repository.named(path.posix.basename(name)).filter((each) => `/${each}`.endsWith(`/${name}`))
      .map((each) => path.join(this.worktree, each)).filter(existed);
  }

  private isWithheld(file: string): boolean {
    return [file, realPath(file)].some((each) => holdsSecrets(slashed(each)) || liesOff(each, this.home));
  }

  private isUntouched(file: string): boolean {
    return Math.floor(statOf(file)?.ctimeMs ?? Infinity) <= this.at;
  }
}
