// JSON from another program, within limits that keep its cost in step with its size.
import type { Readable } from 'node:stream';

export const MAX_PAYLOAD_BYTES = 32_000_000;
export const TOO_LARGE = `it is larger than ${MAX_PAYLOAD_BYTES / 1e6} MB`;
const MAX_NESTING = 200;
/** An empty object takes three bytes to send and twenty times that to hold. */
const MAX_VALUES = 250_000;

/** What lies past the limit is read and dropped, as an agent takes a closed pipe for a failed hook. */
export function readPayload(stream: Readable): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    stream.on('error', reject).on('data', (chunk: Buffer) => {
      if ((size += chunk.length) <= MAX_PAYLOAD_BYTES) chunks.push(chunk);
      else chunks.length = 0;
    }).on('end', () => (size > MAX_PAYLOAD_BYTES ? reject(new Error(TOO_LARGE)) : resolve(Buffer.concat(chunks.splice(0)))));
  });
}

/** Where the string that opens at `start` closes, or else the end of the text. */
export function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text[before] === '\\') before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

/** `JSON.parse` has no limits, and a heap that runs out ends the process. */
function checkShape(text: string): void {
  let [depth, values] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"') at = endOfString(text, at);
    else if (sign === '}' || sign === ']') depth--;
    else if (sign === '{' || sign === '[' || sign === ',') {
      if (sign !== ',' && ++depth > MAX_NESTING) throw new Error(`it is nested more than ${MAX_NESTING} levels deep`);
      if (++values > MAX_VALUES) throw new Error(`it holds more than ${MAX_VALUES.toLocaleString('en')} values`);
    }
  }
}

/** `undefined` for a text that is not JSON. Throws on one that is past a limit. */
export function jsonIn(text: string): unknown {
  // Trimming takes byte-order marks too, of which PowerShell may add several.
  const json = text.trimStart();
  checkShape(json);
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
