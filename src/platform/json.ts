import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type * as z from 'zod';

export function refusal(file: string, text: string, offset: number, cause: string): Error {
  const line = text.slice(0, offset).split('\n').length;
  return new Error(`${file}:${line}: ${cause} on line ${line}. The file was left as it is.`);
}

/** Reads a settings file as people write it, comments and trailing commas included. An error names the file and the place. */
export function treeOf(file: string, text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return root;
  throw refusal(file, text, error.offset, `not valid JSON: ${printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&').toLowerCase()}`);
}

export function parseJson<T>(file: string, text: string, schema: z.ZodType<T>): T {
  const root = treeOf(file, text);
  const result = schema.safeParse(root ? getNodeValue(root) : {});
  if (result.success) return result.data;
  throw new Error(`${file}: ${causeOf(result.error)}. The file was left as it is.`);
}

export function causeOf({ issues: [issue] }: z.ZodError): string {
  return [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ');
}
