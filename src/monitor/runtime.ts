import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { BUNDLE, compareVersions, VERSION } from '../platform/bundle';
import { readText, statOf } from '../platform/files';
import type { Home } from '../platform/home';
import { digest, shellQuote } from '../platform/text';

const PROGRAMS = ['cli.js', 'monitor.js', 'hook.js'];
const FILES = [...PROGRAMS, 'package.json', 'wasm'];

const findNode = (): string => `node=${shellQuote(process.execPath)}; [ -x "$node" ] || node=$(command -v node)`;

/**
 * curl starts in a third of Node's time, and less when its TLS libraries are told not to set themselves up.
 * It leaves stdin unread when nothing listens (7), so Node can take over and start a monitor.
 */
function hookScript(build: string): string {
  const recorded = { HOME: os.homedir(), PATH: process.env.PATH, CLAUDE_CONFIG_DIR: process.env.CLAUDE_CONFIG_DIR };
  const environment = Object.entries(recorded).flatMap(([name, value]) => (value ? [`${name}=${shellQuote(value)}`] : [])).join(' ');
  return `#!/bin/sh
# Hands an agent's event to CodeDouble's monitor. Written by "codedouble connect".
cd "\${0%/*}" || exit 0
unset mode node
read -r mode <mode
[ "$mode" = off ] && { cat >/dev/null; exit 0; }
by_node() {
  ${findNode()}
  [ -n "$node" ] || { echo 'Node was not found, so actions go through unchecked. Connect again.' >fault; return; }
  /usr/bin/env -i ${environment} CODEDOUBLE_HOME="$PWD" ELECTRON_RUN_AS_NODE=1 "$node" runtime/${build}/hook.js "$1" ||
    echo 'The hook could not run, so actions go through unchecked. Connect again.' >fault
}
GNUTLS_NO_IMPLICIT_INIT=1 OPENSSL_CONF=/dev/null LC_ALL=C \\
  curl -q -s --max-time 7.8 --noproxy '*' --unix-socket run/monitor.sock -H Expect: -X POST -T - "http://monitor/hook/$1"
case $? in
  0) ;;
  2 | 4 | 7 | 126 | 127) by_node "$1" ;;
  *) echo 'The monitor did not answer, so an event went through unchecked.' >fault ;;
esac
exit 0
`;
}

const launcher = (home: Home, build: string): string => `#!/bin/sh
${findNode()}
CODEDOUBLE_HOME=\${CODEDOUBLE_HOME:-${shellQuote(home.folder)}} ELECTRON_RUN_AS_NODE=1 exec "$node" ${shellQuote(home.at('runtime', build, 'cli.js'))} "$@"
`;

const installedBuilds = (home: Home): string[] => (statOf(home.at('runtime')) ? fs.readdirSync(home.at('runtime')).filter((name) => /^\d/.test(name)) : []);

/** Copies this build into our folder, so that hooks outlive the checkout or extension it came from. Returns whether it replaced another. */
export function installRuntime(home: Home): boolean {
  const others = installedBuilds(home);
  if (others.some((other) => compareVersions(other, VERSION) > 0)) return false;
  home.create();
  const build = `${VERSION}-${digest(Buffer.concat(PROGRAMS.map((name) => fs.readFileSync(path.join(BUNDLE, name)))))}`;
  if (!FILES.every((name) => statOf(home.at('runtime', build, name)))) {
    fs.rmSync(home.at('runtime', build), { recursive: true, force: true });
    const staging = home.at('runtime', `new-${process.pid}`);
    for (const name of FILES) fs.cpSync(path.join(BUNDLE, name), path.join(staging, name), { recursive: true });
    if (!statOf(home.at('runtime', build))) fs.renameSync(staging, home.at('runtime', build));
    fs.rmSync(staging, { recursive: true, force: true });
  }
  fs.mkdirSync(home.at('bin'), { recursive: true });
  for (const [file, script] of [[home.at('hook'), hookScript(build)], [home.at('bin', 'codedouble'), launcher(home, build)]] as const) {
    if (readText(file) !== script || !((statOf(file)?.mode ?? 0) & 0o100)) writeFileAtomic.sync(file, script, { mode: 0o700 });
  }
  const replaced = others.filter((other) => other !== build);
  for (const other of replaced) fs.rmSync(home.at('runtime', other), { recursive: true, force: true });
  return replaced.length > 0;
}

/** After the editor has upgraded the extension. */
export function upgradeRuntime(home: Home): void {
  if (installedBuilds(home).some((build) => compareVersions(VERSION, build) > 0)) installRuntime(home);
}
