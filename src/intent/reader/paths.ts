import os from 'node:os';
import path from 'node:path';
import { resolvePath, slashed } from '../../platform/system';
import { EXTENSIONS, FILE_NAMES, FOLDERS } from './names';
import type { Repository } from './repository';

/** What the words of a text are grounded in. */
export interface Ground {
  repository: Repository;
  /** The rules file being read, which "this file" names and whose folder its paths start from. */
  file?: string;
}

/** The words that the agent's last message used as the names of tools. */
export type Proposed = Pick<ReadonlySet<string>, 'has'>;

export type Heard = Ground & { proposed?: Proposed };

const MAX_NAMESAKES = 3;

/** "read/write/delete", "4/7/25" */
const isWordList = (text: string, later: readonly string[]): boolean => /^(?:[a-z/]+|[\d/]+)$/i.test(text) && !later.slice(0, -1).some((part) => FOLDERS.has(part));

function hasPathShape(text: string): boolean {
  const [first = '', ...rest] = text.split('/');
  // `Newtonsoft.Json` has no extension.
  const extension = /\.([a-z\d]+|[A-Z\d]+)$/.exec(text)?.[1]?.toLowerCase();
  return (extension !== undefined && EXTENSIONS.has(extension)) || /\/$|^\.{1,2}\/|^\.[\w.-]+\/|\/\*|^\*\.|^\.env|^\.\w+(rc|ignore|config)$/.test(text)
    || (rest.length > 0 && (FOLDERS.has(first) || (rest.length > 1 && !isWordList(text, rest))));
}

/** The files and folders of the repository that a bare word names, when they are few enough to be meant. */
export function namedBy(word: string, { repository }: Ground): string[] | undefined {
  const found = repository.named(word);
  const atRoot = found.filter((each) => !each.includes('/'));
  const meant = atRoot.length > 0 ? atRoot : found;
  return meant.length > 0 && meant.length <= MAX_NAMESAKES ? meant : undefined;
}

/** The globs that `typed` stands for, if it is a path: by its shape, because it exists, or because the user called it one (`sure`). */
export function pathsOf(typed: string, ground: Ground, sure = false): string[] | undefined {
  const { repository, file } = ground;
  const isShouted = !/[a-z]/.test(typed) && typed.includes('/') && !repository.exists(typed) && repository.exists(typed.toLowerCase());
  const spelled = (isShouted ? typed.toLowerCase() : typed).replaceAll('\\', '/').replace(/^@(?=.)/, '').replace(/['’]s$/, '');
  if (/:\/\/|[<>=]|\(\)|:\d|#L\d/.test(spelled) || (/\s/.test(spelled) && !repository.exists(spelled))) return undefined;
  const text = spelled.replace(/^\.\//, '').replace(/(\/\*{0,2})+$/, '');
  if (!text || text === '.' || text === '*') return undefined;

  if (/^(~$|~?\/|\.\.\/|[a-z]:\/)/i.test(text) && !repository.exists(text.replace(/^\//, '').replace(/^\.\..*/, '\0'))) {
    const absolute = resolvePath(repository.root, text.replace(/^~/, os.homedir()));
    // "/users" is more likely a route than a folder.
    const isOnDisk = /^(~|\.\.|[A-Za-z]:|(\/[a-z])?\/(etc|usr|var|opt|home|Users|tmp|mnt|srv)(\/|$))/.test(text);
    return isOnDisk || repository.relative(absolute) ? [repository.relative(absolute) || slashed(absolute)] : undefined;
  }
  const name = text.replace(/^\//, '');
  const shaped = sure || hasPathShape(spelled) || FILE_NAMES.has(name.toLowerCase());
  if (!shaped && !/[./]/.test(spelled) && typed === spelled) return undefined;
  const stem = name.replace(/\/?[^/]*[*{].*$/, '');
  const here = [path.posix.join(path.posix.dirname(file ?? '.'), '/').replace(/^\.\/$/, ''), ''].find((base) => stem && repository.exists(base + stem));
  if (here !== undefined) return [here + name];
  const candidates = name.includes('/') ? repository.paths : !shaped && name.includes('.') ? repository.named(name) : [];
  const deeper = candidates.filter((each) => each.endsWith(`/${name}`));
  if (deeper.length > 0) return deeper;
  if (!shaped) return undefined;
  if (/^\.\w+$/.test(name) && EXTENSIONS.has(name.slice(1)) && name !== '.env') return [`**/*${name}`];
  // "README" may leave out its extension, but `.env` is not `.env.example`.
  const found = /[/*{]/.test(name) ? [] : namedBy(name, ground)?.filter((each) => !name.includes('.') || each.toLowerCase().endsWith(name.toLowerCase())) ?? [];
  return found.length > 0 ? found : [name.startsWith('**/') ? name : `**/${name}`];
}
