import path from 'node:path';
import { Options } from '../options';
import type { Call, Program } from '../shell/shell';
import { isKnown, joined, linesOf, printed, type Text } from '../unknown';
import { fitsName } from '../wildcard';
import { destinations, remove } from './files';
import { listed } from './search';

const PATH = '-path -literalpath -filepath';
const VALUED = `${PATH} -value -inputobject -destination -newname -name -itemtype -type `
  + '-encoding -filter -include -exclude -erroraction -ea -outfile -uri';

/** A cmdlet's parameters. The items of a list arrive as lines of one argument. */
class Parameters extends Options {
  private taken = 0;

  constructor(private readonly call: Call) {
    // Names are not case-sensitive and never bundled; `/q` is a switch of cmd.exe.
    const args = call.args.filter((arg) => !/^\/[a-z]$/i.test(arg)).map((arg) => (/^-\w+$/.test(arg) ? `-${arg.toLowerCase()}` : arg));
    super(args, VALUED.replaceAll('-', '--'));
  }

  is(names: string): boolean {
    return this.has(names.replaceAll('-', '--'));
  }

  named(names: string): Text {
    return this.value(names.replaceAll('-', '--'));
  }

  /** By name, or else the next one by position. */
  take(names: string): Text {
    return this.named(names) ?? this.operands[this.taken++];
  }

  paths(fallback?: string): string[] {
    const names = linesOf(this.take(PATH) ?? fallback ?? '').map((name) => this.call.shell.withHome(name.replaceAll('\\', '/')));
    return names.flatMap((name) => this.call.shell.matching(name)).filter((name) => this.keeps(name, false));
  }

  keeps(name: string, isListed: boolean): boolean {
    const fits = (flags: string): boolean | undefined => this.named(flags)?.split('\n').some((pattern) => fitsName(path.basename(name), pattern));
    return !fits('-exclude') && (!isListed || fits('-filter -include') !== false);
  }
}

const cmdlet = (apply: (parameters: Parameters, call: Call) => Text | void): Program => (call) => apply(new Parameters(call), call);
const asLines = (text: Text): Text => (isKnown(text) ? printed(linesOf(text)) : undefined);

const writer = (appends: boolean): Program => cmdlet((parameters, { shell, stdin }) => {
  const files = shell.resolveAll(parameters.paths());
  const text = asLines(parameters.take('-value -inputobject') ?? stdin);
  for (const file of files) shell.disk[appends || parameters.is('-append') ? 'append' : 'write'](file, text);
});

const transfer = (how: 'copy' | 'move'): Program => cmdlet((parameters, { shell, stdin }) => {
  const sources = parameters.paths(stdin);
  for (const [from, to] of destinations(sources, parameters.take('-destination')?.replaceAll('\\', '/'), shell)) shell.disk[how](from, to);
});

/** The common cmdlets of PowerShell, with the names that cmd.exe has for them. */
export const CMDLETS: Record<string, Program> = {
  'get-content': cmdlet((parameters, { shell }) => {
    return parameters.is('-tail -head -first -last -totalcount') ? undefined : joined(parameters.paths().map((name) => shell.read(name)));
  }),
  'set-content out-file tee-object': writer(false),
  'add-content': writer(true),
  'clear-content': cmdlet((parameters, { shell }) => shell.resolveAll(parameters.paths()).forEach((file) => shell.disk.change(file, () => ''))),
  'new-item': cmdlet((parameters, { shell }) => {
    const names = parameters.paths('.').map((name) => path.posix.join(name, parameters.named('-name') ?? ''));
    for (const file of shell.resolveAll(names)) {
      if (/^d/i.test(parameters.named('-itemtype -type') ?? '')) shell.disk.makeFolder(file);
      else if (parameters.is('-force') || !shell.disk.kindOf(file)) shell.disk.write(file, parameters.named('-value') ?? '');
    }
  }),
  'remove-item del erase rd': cmdlet((parameters, { args, shell, stdin }) => {
    if (!parameters.is('-include -filter')) remove(shell.resolveAll(parameters.paths(stdin)), args.some((arg) => /^(-r|\/s$)/i.test(arg)), shell);
  }),
  'copy-item copy': transfer('copy'),
  'move-item move': transfer('move'),
  'rename-item ren': cmdlet((parameters, { shell }) => {
    const [file] = shell.resolveAll(parameters.paths());
    const target = file && shell.within(path.dirname(file)).resolve(parameters.take('-newname')?.replace(/^.*[\\/]/s, ''));
    if (file && target) shell.disk.move(file, target);
  }),
  'get-childitem': cmdlet((parameters, { shell }) => {
    if (!shell.heard || parameters.is('-directory')) return undefined;
    const names = listed(parameters.paths('.'), shell, (_, isFolder) => isFolder && !parameters.is('-recurse -r'));
    return names && printed(names.filter((name) => parameters.keeps(name, true)));
  }),
  'test-path': cmdlet((parameters, { shell }) => {
    const [name = '', ...others] = parameters.paths();
    if (others.length > 0 || shell.resolve(name) === undefined || parameters.names().some((flag) => !/path$/.test(flag))) return undefined;
    return shell.kindOf(name) ? 'True' : 'False';
  }),
  'write-output': cmdlet(({ operands }) => asLines(operands.join('\n'))),
  'set-location': cmdlet((parameters, { shell }) => void (shell.scope.cwd = shell.resolve(parameters.paths()[0]))),
  'resolve-path convert-path': cmdlet((parameters) => printed(parameters.paths())),
  'join-path': cmdlet(({ operands }) => asLines(operands.join('/'))),
  'invoke-webrequest invoke-restmethod': cmdlet((parameters, { shell }) => {
    for (const file of shell.resolveAll([parameters.named('-outfile')?.replaceAll('\\', '/')])) shell.disk.write(file, undefined);
  }),
};
