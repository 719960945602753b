/** One pattern that matches what any of its parts does, so that a long one can be written a part to a line. The first part's flags hold. */
export const anyOf = (...parts: RegExp[]): RegExp => new RegExp(parts.map(({ source }) => source).join('|'), parts[0]?.flags);

/** One pattern that matches its parts one after another. */
export const inOrder = (...parts: RegExp[]): RegExp => new RegExp(parts.map(({ source }) => `(?:${source})`).join(''), parts[0]?.flags);
