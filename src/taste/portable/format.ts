// The file that holds a double, or a contribution. docs/portable.md describes it.
import fs from 'node:fs/promises';
import { parse, type ParseError } from 'jsonc-parser';
import * as z from 'zod';
import { codeOf, messageOf } from '../../platform/files';
import { causeOf, parseJson } from '../../platform/json';
import { Header } from '../../protocol';

const VERSION = 1;
export const MAX_BYTES = 64_000_000;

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
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    // As a stream, so that a file cut inside a character is reported as cut short.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    throw refused(file, `is not ${encoding.toUpperCase()} text. Save it as UTF-8`);
  }
}

function valueOf(file: string, text: string): unknown {
  if (text.trim() === '') throw refused(file, 'is empty');
  if (text.includes('\0')) throw refused(file, 'holds zero bytes, as UTF-16 with no byte-order mark does. Save it as UTF-8');
  if (!/"format"\s*:\s*"codedouble"/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    const errors: ParseError[] = [];
    parse(text, errors, { allowTrailingComma: true });
    if ((errors[0]?.offset ?? 0) + (errors[0]?.length ?? 0) >= text.trimEnd().length && errors.length > 0) throw refused(file, 'is cut short. Copy or export it again');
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

/** One record to a line, so that a diff or a search of the file is readable. `sections` hold each record as JSON. */
export function textOfDouble(header: Header, sections: [name: string, records: string[]][]): string {
  const fields = Object.entries({ format: 'codedouble', version: VERSION, ...header }).map(([name, value]) => `"${name}": ${JSON.stringify(value)},\n`);
  const lists = sections.map(([name, records]) => `"${name}": [${records.length > 0 ? `\n${records.join(',\n')}\n` : ''}]`);
  return `{\n${fields.join('')}"sections": {\n${lists.join(',\n')}\n}\n}\n`;
}
