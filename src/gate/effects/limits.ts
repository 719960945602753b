/** A longer command is declined. */
export const MAX_COMMAND_LENGTH = 500_000;
/** So is one that starts programs with more words in all, counting each round of a loop. */
export const MAX_WORDS = 50_000;
/** So is one that nests blocks, substitutions, wrappers and scripts more deeply. */
export const MAX_NESTING = 40;
/** A longer path or pattern names nothing. */
export const MAX_PATH_LENGTH = 1024;
export const MAX_PATH_DEPTH = 64;

/** Folder entries listed for one action. Past it, a folder is judged by its own path. */
export const MAX_FILES = 5_000;
/** Characters read or computed for one action. Past it, files are judged by their path alone. */
const MAX_TEXT = 8_000_000;
/** Characters of shell run again by loops, functions, braces and scripts. Past it, further rounds are left out. */
const MAX_REPEATED = 500_000;
/** Characters searched, times the length of the pattern. Past it, the result of `sed` or `grep` is not known. */
const MAX_MATCHING = 20_000_000;

/** What one action may still cost. */
export class Budget {
  private readonly left = { words: MAX_WORDS, files: MAX_FILES, text: MAX_TEXT, repeated: MAX_REPEATED, matching: MAX_MATCHING };
  private depth = 0;

  spend(what: keyof Budget['left'], amount: number): boolean {
    return (this.left[what] -= amount) >= 0;
  }

  nested<T>(work: () => T): T {
    if (++this.depth > MAX_NESTING) throw tooDeep();
    const result = work();
    this.depth--;
    return result;
  }
}

export const tooLong = (limit: string): Error => new Error(`The command is past the length limit of ${limit}, so it was not checked.`);
export const tooDeep = (): Error => new Error(`The command is past the nesting limit of ${MAX_NESTING} levels, so it was not checked.`);
