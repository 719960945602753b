// One server's entry in a settings file, edited as text so that all else stays byte for byte.
import { isDeepStrictEqual } from 'node:util';
import type { Node } from 'jsonc-parser';
import { parse, stringify } from 'smol-toml';
import { append, remove, valueOf } from './json-text';
import { JsonFile, type SettingsFile, TomlFile } from './settings-file';
import { BLANK } from './were-empty';

export const SERVER = 'codedouble';
const HOLDER = 'holder';

type Entries = Record<string, unknown> | undefined;

export interface Servers {
  settings: SettingsFile;
  /** By name; `undefined` where the file has no place for servers yet. */
  entries: Entries;
  /** What is empty now, which `drop` must be told in order to leave it so. */
  empty: string[];
  /** These change the text, and return `false` where its layout allows no safe edit. It must not be saved then. */
  add(entry: object): boolean;
  drop(wereEmpty: readonly string[]): boolean;
}

function jsonServers(settings: JsonFile, holder: string): Servers {
  const servers = settings.expect(valueOf(settings.root(), holder), 'object', holder);
  return {
    settings,
    entries: settings.get(holder) as Entries,
    empty: settings.isBlank() ? [BLANK] : servers?.children?.length === 0 ? [HOLDER] : [],
    add(entry) {
      const root = settings.rootToEdit();
      settings.text = servers ? append(settings.text, servers, entry, SERVER) : append(settings.text, root, { [SERVER]: entry }, holder);
      return true;
    },
    drop(wereEmpty) {
      const holderStays = wereEmpty.includes(HOLDER) || servers?.children?.length !== 1;
      settings.text = remove(settings.text, (holderStays ? valueOf(servers, SERVER) : servers) as Node);
      if (wereEmpty.includes(BLANK)) settings.dropRoot();
      return true;
    },
  };
}

/** Our table or one below it, with a blank line before it, down to its last value. Comments after that are about what follows. */
function ourTables(holder: string): RegExp {
  const header = String.raw`\[${holder}\.(?:${SERVER}|"${SERVER}")[.\]].*`;
  const value = String.raw`(?:\r?\n[ \t]*(?:#.*)?)*?\r?\n[ \t]*[^\s#[].*`;
  return new RegExp(String.raw`(?:^|(?:\r?\n){1,2})${header}(?:${value})*`, 'g');
}

function isWhole(toml: string): boolean {
  try {
    return Boolean(parse(toml, { integersAsBigInt: true }));
  } catch {
    return false;
  }
}

function tomlServers(settings: TomlFile, holder: string): Servers {
  const entries = (): Entries => settings.get(holder) as Entries;
  const others = (): unknown => ({ ...settings.get() as object, [holder]: { ...entries(), [SERVER]: undefined } });
  /** TOML has other ways to write a table, so an edit counts only if it reads back as meant. */
  function edit(text: string, hasOurs: boolean): boolean {
    const before = others();
    settings.text = text;
    try {
      return (entries()?.[SERVER] !== undefined) === hasOurs && isDeepStrictEqual(others(), before);
    } catch {
      return false;
    }
  }
  const { text } = settings;
  return {
    settings,
    entries: entries(),
    empty: [],
    add(entry) {
      const table = stringify({ [holder]: { [SERVER]: entry } }).trim();
      const added = !text ? table : text.endsWith('\n') ? `\n${table}` : `\n\n${table}`;
      return edit(text + `${added}${/[^\n]$/.test(text) ? '' : '\n'}`.replaceAll('\n', text[text.lastIndexOf('\n') - 1] === '\r' ? '\r\n' : '\n'), true);
    },
    drop() {
      // Our header may also stand inside a string.
      const rest = text.replace(ourTables(holder), (table, at: number) => (isWhole(text.slice(0, at)) ? '' : table));
      return edit(text.startsWith('[') && text.search(ourTables(holder)) === 0 ? rest.trimStart() : rest, false);
    },
  };
}

/** `holder` is the key that the servers are under. Throws on a broken file. */
export const serversIn = (file: string, holder: string): Servers =>
  (file.endsWith('.toml') ? tomlServers(new TomlFile(file), holder) : jsonServers(new JsonFile(file), holder));
