import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import type * as z from 'zod';

/** Reads a settings file as people write it, comments and trailing commas included. An error names the file and the place. */
export function parseJson<T>(file: string, text: string, schema: z.ZodType<T>): T {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&').toLowerCase();
    throw new Error(`${file}:${line}: not valid JSON (${cause} on line ${line}). The file was left as it is.`);
  }
  const result = schema.safeParse(value === undefined ? {} : value);
  if (result.success) return result.data;
  throw new Error(`${file}: ${causeOf(result.error)}. The file was left as it is.`);
}

export function causeOf({ issues: [issue] }: z.ZodError): string {
  return [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ');
}
