// The file that holds a double, or a contribution. docs/portable.md describes it.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { parse, type ParseError } from 'jsonc-parser';
import * as z from 'zod';
import { codeOf, decode, messageOf, statOf } from '../../platform/files';
import { causeOf, parseJson } from '../../platform/json';
import { Header } from '../../protocol';

const VERSION = 1;
export const MAX_BYTES = 64_000_000;
const OPENING_BYTES = 255;

const Marked = z.object({ format: z.literal('codedouble'), version: z.int().positive() });
const Double = Header.extend({ sections: z.record(z.string(), z.array(z.unknown())) });
/** Its records are not yet checked. */
export type Double = z.infer<typeof Double>;

export const refused = (file: string, cause: string): Error => new Error(`${file} ${cause}. Nothing was changed.`);

async function textOf(file: string, maxBytes: number): Promise<string> {
  const stat = await fs.stat(file).catch((error: unknown) => {
    throw refused(file, codeOf(error) === 'ENOENT' ? 'does not exist' : `cannot be read: ${messageOf(error)}`);
  });
  if (!stat.isFile()) throw refused(file, 'is not a file');
  if (stat.size > maxBytes) throw refused(file, `is larger than ${maxBytes / 1e6} MB`);
  const bytes = await fs.readFile(file);
  const text = decode(bytes);
  // A file that is cut inside its last character is reported as cut short.
  if (!isUtf8(bytes) && text.slice(0, -1).includes('\uFFFD')) throw refused(file, 'is not UTF-8 text. Save it as UTF-8');
  return text;
}

function isCutShort(text: string): boolean {
  const errors: ParseError[] = [];
  try {
    parse(text, errors, { allowTrailingComma: true });
  } catch {
    // It is nested too deeply to tell.
    return false;
  }
  return errors.slice(0, 1).some(({ offset, length }) => offset + length >= text.trimEnd().length);
}

function valueOf(file: string, text: string): unknown {
  if (text.trim() === '') throw refused(file, 'is empty');
  if (text.includes('\0')) throw refused(file, 'holds zero bytes, as UTF-16 with no byte-order mark does. Save it as UTF-8');
  if (!/"format"\s*:\s*"codedouble"/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    if (isCutShort(text)) throw refused(file, 'is cut short. Copy or export it again');
    return parseJson(file, text, z.unknown());
  }
}

export async function readDouble(file: string, maxBytes = MAX_BYTES): Promise<Double> {
  const value = valueOf(file, await textOf(file, maxBytes));
  const { version } = Marked.safeParse(value).data ?? {};
  if (!version) throw refused(file, 'is not a double: it lacks the format and version that "codedouble export" writes');
  if (version > VERSION) throw refused(file, `is in version ${version} of the format, and this CodeDouble reads version ${VERSION}. Upgrade it`);
  const { data, error } = Double.safeParse(value);
  if (error) throw refused(file, `is damaged at ${causeOf(error)}`);
  return data;
}

/** An export takes the place only of an empty file, or of one that begins as `textOfDouble` begins it. */
export async function refuseToReplace(file: string): Promise<void> {
  const stat = statOf(file);
  if (!stat?.isFile() || stat.size === 0) return;
  const opening = decode(await buffer((await fs.open(file)).createReadStream({ end: OPENING_BYTES })));
  if (!/^\s*\{\s*"format"\s*:\s*"codedouble"/.test(opening)) throw refused(file, 'exists, and is not an earlier export. Name another file');
}

/** One record to a line, so that a diff or a search of the file is readable. `sections` hold each record as JSON. */
export function textOfDouble(header: Header, sections: [name: string, records: string[]][]): string {
  const fields = Object.entries({ format: 'codedouble', version: VERSION, ...header }).map(([name, value]) => `"${name}": ${JSON.stringify(value)},\n`);
  const lists = sections.map(([name, records]) => `"${name}": [${records.length > 0 ? `\n${records.join(',\n')}\n` : ''}]`);
  return `{\n${fields.join('')}"sections": {\n${lists.join(',\n')}\n}\n}\n`;
}
