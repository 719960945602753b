import { groupBy } from '../../lists';
import { once } from '../../memo';
import { byName } from '../options';
import { fromDollars, Pattern } from '../regex';
import { isKnown, joined, linesOf, printed, type Text, UNKNOWN } from '../unknown';
import type { Shell } from './shell';

const TOKEN = new RegExp([
  /@'\r?\n[^]*?(?:\n'@|$)|@"\r?\n[^]*?(?:\n"@|$)|'(?:[^']|'')*'?|"(?:[^"`]|`[^]|"")*"?/,
  /<#[^]*?(?:#>|$)|#.*|`\r?\n/,
  /[\d*]?>>?(?:&\d)?|&&|\|\||[@$]?\(|[;|){},=\n&]/,
  /\$[\w:]+(?=\s?=)|[^\s;|(){},'">&=][^\s;|(){},'">]*/,
].map(({ source }) => source).join('|'), 'g');
const CMDLETS = [
  /^(get|set|add|clear|new|remove|copy|move|rename|invoke|stop)-(content|item|childitem|location|webrequest|process)$/i,
  /^(out-file|test-path|write-(output|host)|\$env:\w+)$|io\.file\]::/i,
];

const ALIASES = byName({
  'cat gc type': 'get-content', sc: 'set-content', ac: 'add-content', ni: 'new-item', 'rm ri rmdir del rd': 'remove-item', 'cp cpi': 'copy-item',
  'mv mi': 'move-item', rni: 'rename-item', 'ls dir gci': 'get-childitem', 'echo write': 'write-output', 'cd sl push-location': 'set-location',
  tee: 'tee-object', iwr: 'invoke-webrequest', '% foreach': 'foreach-object',
});

/** The methods of `[IO.File]` that write, as cmdlets. */
const FILE_METHODS = byName({
  'writealltext writealllines writeallbytes': 'set-content', 'appendalltext appendalllines': 'add-content', delete: 'remove-item',
  copy: 'copy-item', move: 'move-item',
});

const tokensOf = (source: string): string[] => (source.match(TOKEN) ?? []).filter((token) => !/^(<?#|`\r?\n)/.test(token));

/** Cmdlets also arrive through tools that claim to run bash. A heredoc's text is not looked at. */
export function isPowerShell(source: string): boolean {
  if (!/-(content|item|childitem|file|location|output|host|path|webrequest|process)\b|\]::|\$env:/i.test(source)) return false;
  const tokens = tokensOf(source.split('<<')[0] ?? '');
  return tokens.some((token, index) => /^([;|({=\n]|&&|)$/.test(tokens[index - 1] ?? '') && CMDLETS.some((name) => name.test(token)));
}

const ENDS = /^([;|)}\n]|&&|\|\|)$/;
const OPPOSITES = new Map([['True', 'False'], ['False', 'True']]);
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** Pipelines, variables, `-replace` and blocks. A value is text, and a list is its lines. */
class PowerShell {
  private at = 0;
  /** The words that occur more than once, in lower case. */
  private readonly repeated = once(() =>
    new Set([...groupBy(this.tokens, (token) => token.toLowerCase())].flatMap(([word, all]) => (all.length > 1 ? [word] : []))));

  constructor(private readonly tokens: readonly string[], private readonly shell: Shell) {}

  block(): Text {
    return this.shell.budget.nested(() => {
      const outputs: Text[] = [];
      while (this.at < this.tokens.length && !this.accept(/^[)}]$/)) if (!this.accept(ENDS)) outputs.push(this.statement());
      return outputs.length === 1 ? outputs[0] : joined(outputs);
    });
  }

  private accept(pattern: RegExp): string | undefined {
    return pattern.test(this.tokens[this.at] ?? '\0') ? this.tokens[this.at++] : undefined;
  }

  /** Passes over all up to the end of the next block. */
  private skipBlock(): void {
    for (let depth = 0; this.at < this.tokens.length;) {
      const token = this.tokens[this.at++];
      if (token === '{') depth++;
      if (token === '}' && --depth <= 0) return;
    }
  }

  /** `if`, with its `elseif` and `else`. A branch that may be taken is followed. */
  private conditional(): Text {
    let [keyword, taken]: [Text, boolean] = ['if', false];
    while (keyword !== undefined) {
      const truth: Text = taken ? 'False' : keyword.toLowerCase() === 'else' ? 'True' : this.value();
      this.accept(/^\n$/);
      if (truth === 'False') this.skipBlock();
      else this.value();
      taken ||= truth === 'True';
      this.accept(/^\n$/);
      keyword = this.accept(/^else(if)?$/i);
    }
    return undefined;
  }

  private statement(): Text {
    if (this.accept(/^if$/i)) return this.conditional();
    // A function that is never called does nothing.
    if (/^function$/i.test(this.tokens[this.at] ?? '') && !this.repeated().has(this.tokens[this.at + 1]?.toLowerCase() ?? '')) {
      this.skipBlock();
      return '';
    }
    const name = this.tokens[this.at + 1] === '=' ? this.accept(/^\$/) : undefined;
    if (name !== undefined) this.at++;
    let output = this.stage(undefined);
    while (this.accept(/^\|$/)) {
      this.accept(/^\n$/);
      output = this.stage(output);
    }
    if (name === undefined) return output;
    this.shell.assign(name.slice(1).toLowerCase(), output === undefined ? undefined : [linesOf(output).join('\n')]);
    return '';
  }

  private stage(stdin: Text): Text {
    this.accept(/^&$/);
    if (this.accept(/^(-not|!)$/i)) return OPPOSITES.get(this.shell.budget.nested(() => this.stage(stdin))?.trim() ?? '');
    const [first = '', start] = [this.tokens[this.at], this.at];
    const cmdlet = FILE_METHODS.get(/^(?:\[void\])?\[(?:system\.)?io\.file\]::(\w+)$/.exec(first.toLowerCase())?.[1] ?? '');
    if (cmdlet && this.tokens[start + 1] === '(') return this.fileMethod(cmdlet);
    const name = ALIASES.get(first.toLowerCase()) ?? (/^[a-z]+-[a-z]+$|^\[/i.test(first) ? first.toLowerCase() : undefined);
    if (name === 'foreach-object') this.shell.assign('_', stdin === undefined ? undefined : [stdin]);
    const words: string[] = [];
    const targets: [sign: string, name: string][] = [];
    while (this.at < this.tokens.length && !ENDS.test(this.tokens[this.at] ?? '')) {
      const sign = this.accept(/^[\d*]?>/);
      if (sign === undefined) words.push(this.list());
      else if (!sign.includes('&')) targets.push([sign, this.value()]);
    }
    const output = /^[$'"(@]/.test(first) && this.at > start ? this.expression(words) : this.command(name, words, stdin);
    for (const [sign, target] of targets) {
      const file = this.shell.resolve(target.replaceAll('\\', '/'));
      const text = sign.startsWith('>') && output !== undefined ? printed(linesOf(output)) : undefined;
      if (file) this.shell.disk[sign.endsWith('>>') ? 'append' : 'write'](file, text);
    }
    return output;
  }

  /** The paths are read one by one, since they are often known when the text to write is not. */
  private fileMethod(cmdlet: string): Text {
    this.at += 2;
    const path = (): string => {
      const value = this.value();
      return this.accept(/^,$/) !== undefined || this.tokens[this.at] === ')' ? value : UNKNOWN;
    };
    const paths = /^(copy|move)/.test(cmdlet) ? [path(), path()] : [path()];
    this.block();
    return this.shell.start([cmdlet, ...paths]);
  }

  private command(name: string | undefined, [word = '', ...args]: readonly string[], stdin: Text): Text {
    if (name === 'foreach-object') return args.length === 1 && isKnown(args[0]) ? args[0] : undefined;
    // Other programs are given paths as the shell would find them.
    const slashed = (arg: string): string => (/^[\w.:*-]+\\[\w.*\\-]*$/.test(arg) ? arg.replaceAll('\\', '/') : arg);
    return this.shell.start(name ? [name, ...args] : [word, ...args].map(slashed), stdin);
  }

  private expression([first, ...rest]: readonly string[]): Text {
    let text = first;
    for (let at = 0; at < rest.length && isKnown(text); at += 2) {
      const [operator = '', [from = '', to = ''] = []] = [rest[at]?.toLowerCase(), rest[at + 1]?.split('\n')];
      if (!/^(-c?|\.)replace$/.test(operator)) return undefined;
      const pattern = Pattern.of(from, operator === '.replace' ? 'fixed' : 'perl', operator === '-replace' ? 'im' : 'm', this.shell.budget);
      text = pattern?.replace(text, fromDollars(to.replaceAll('\\', '\\\\')), true);
    }
    return isKnown(text) ? text : undefined;
  }

  private list(): string {
    const items = [this.value()];
    while (this.accept(/^,$/)) items.push(this.value());
    return items.join('\n');
  }

  private value(): string {
    if (this.accept(/^([@$]?\(|\{)$/)) return this.block()?.replace(/\n$/, '') ?? UNKNOWN;
    const token = this.tokens[this.at++] ?? '';
    const text = /^@['"]/.test(token) ? token.replace(/^@.\r?\n|\r?\n.@$/g, '') : /^['"]/.test(token) ? token.slice(1, -1) : token;
    if (/^@?'/.test(token)) return token.startsWith('@') ? text : text.replaceAll('\'\'', '\'');
    return text.replace(/`(.)|\$(?:env:(\w+)|([a-z_]\w*)(\.FullName)?|\()/gis, (_, escaped?: string, outer?: string, inner?: string) => {
      if (escaped !== undefined) return ESCAPES[escaped] ?? escaped;
      const value = (this.shell.variable(inner?.toLowerCase() ?? '') ?? this.shell.variable((outer ?? inner ?? '').toUpperCase()))?.[0] ?? UNKNOWN;
      return this.shell.budget.spend('text', value.length) ? value : UNKNOWN;
    });
  }
}

export function runPowerShell(source: string, shell: Shell): Text {
  const child = shell.fork();
  child.heard = /[|(=>]/.test(source);
  return new PowerShell(tokensOf(source), child).block();
}
