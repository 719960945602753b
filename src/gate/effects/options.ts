/** A program's arguments, read by the usual conventions. A list of flags is written as one string: `'-f --force'`. */
export class Options {
  readonly operands: string[] = [];
  /** How many operands came before `--`, if it is there. */
  readonly dashes?: number;
  private readonly flags = new Map<string, string[]>();

  /** `valued` lists the flags that take a value. With `wrapper`, all from the first operand on is operands. */
  constructor(args: readonly string[], valued = '', wrapper = false) {
    const takesValue = (flag: string): boolean => ` ${valued} `.includes(` ${flag} `);
    for (let at = 0; at < args.length; at++) {
      const arg = args[at] ?? '';
      const [, name = arg, value] = /^(--?[\w-]{2,})=(.*)/s.exec(arg) ?? [];
      if (this.dashes !== undefined || (wrapper && this.operands.length > 0) || !/^-\S/.test(arg)) this.operands.push(arg);
      else if (arg === '--') this.dashes = this.operands.length;
      else if (arg.startsWith('--') || takesValue(name)) this.add(name, value ?? (takesValue(name) ? args[++at] : undefined));
      else {
        // Either a long flag with one dash, or a bundle whose last letter may take a value.
        if (name.length > 2) this.add(name, value);
        const letters = (/^-(\w{0,6})/.exec(arg)?.[1] ?? '').split('').map((letter) => `-${letter}`);
        const last = letters.findIndex(takesValue);
        for (const flag of letters.slice(0, last >= 0 ? last : letters.length === arg.length - 1 ? undefined : 0)) this.add(flag);
        if (last >= 0) this.add(letters[last] ?? '', arg.slice(last + 2) || args[++at]);
      }
    }
  }

  has(flags: string): boolean {
    return flags.split(' ').some((flag) => this.flags.has(flag) && this.flags.get(flag)?.at(-1) !== 'false');
  }

  values(flags: string): string[] {
    return flags.split(' ').flatMap((flag) => this.flags.get(flag) ?? []);
  }

  value(flags: string): string | undefined {
    return this.values(flags).at(-1);
  }

  names(): string[] {
    return [...this.flags.keys()];
  }

  private add(flag: string, value?: string): void {
    const values = this.flags.get(flag) ?? [];
    if (value !== undefined) values.push(value);
    this.flags.set(flag, values);
  }
}

/** A table whose keys each list several names. */
export function byName<T>(rows: Record<string, T>): Map<string, T> {
  return new Map(Object.entries(rows).flatMap(([names, row]) => names.split(' ').map((name) => [name, row] as const)));
}
