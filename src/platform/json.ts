// Settings files, as people save them. One that cannot be read is refused with its path and line, and never taken for empty.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod';
import { codeOf, decode, messageOf, statOf } from './files';

const refused = (place: string, cause: string, error?: unknown): Error => new Error(`${place}: ${cause}. The file was left as it is.`, { cause: error });

export function refusal(file: string, text: string, offset: number, cause: string): Error {
  const line = text.slice(0, offset).split('\n').length;
  return refused(`${file}:${line}`, `${cause} on line ${line}`);
}

/** Both are empty where there is no such file. */
export function readSaved(file: string): { bytes: Buffer; text: string } {
  const stat = statOf(file);
  if (stat && !stat.isFile()) throw refused(file, 'not a regular file');
  let bytes;
  try {
    bytes = stat ? fs.readFileSync(file) : Buffer.alloc(0);
  } catch (error) {
    throw refused(file, `cannot be read (${codeOf(error) ?? messageOf(error)})`, error);
  }
  const text = decode(bytes);
  // Zero bytes are what UTF-16 looks like without its mark.
  const odd = text.search(isUtf8(bytes) ? /\0/ : /[\0\uFFFD]/);
  if (odd >= 0) throw refusal(file, text, odd, 'it must be saved as UTF-8, and has a character that is not');
  return { bytes, text };
}

/** Comments and trailing commas are allowed. */
export function treeOf(file: string, text: string): Node | undefined {
  const errors: ParseError[] = [];
  let root;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    // The parser throws only when it runs out of stack.
    throw refused(file, 'nested too deeply', error);
  }
  const [error] = errors;
  if (!error) return root;
  throw refusal(file, text, error.offset, `not valid JSON: ${printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&').toLowerCase()}`);
}

export function parseJson<T>(file: string, text: string, schema: z.ZodType<T>): T {
  const root = treeOf(file, text);
  const result = schema.safeParse(root ? getNodeValue(root) : {});
  if (result.success) return result.data;
  throw refused(file, causeOf(result.error));
}

export const readJson = <T>(file: string, schema: z.ZodType<T>): T => parseJson(file, readSaved(file).text, schema);

export const explain = (error: unknown): string => (error instanceof z.ZodError ? causeOf(error) : messageOf(error));

export function causeOf({ issues: [issue] }: z.ZodError): string {
  return [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ');
}
