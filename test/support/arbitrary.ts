import fc from 'fast-check';

/** Text made of pieces that mean something to a parser, with a little of anything between. `pieces` is divided by `¦`. */
export const textOf = (pieces: string, maxLength = 30): fc.Arbitrary<string> =>
  fc.array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces.split('¦')) }, fc.string({ unit: 'binary', maxLength: 2 })), { maxLength, size: 'max' })
    .map((parts) => parts.join(''));

export const crlf = (text: string): string => text.replace(/\r?\n/g, '\r\n');
