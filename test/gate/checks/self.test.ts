import { expect } from 'vitest';
import { find } from '../../../src/gate/checks/self';
import { checkTester, project, put } from '../effects/tester';

const place = project({ '.claude/settings.json': '{}' });
const [folder, file] = [`${place.home}/.codedouble`, `${place.home}/.claude/settings.json`];
const entry = { matcher: '*', hooks: [{ type: 'command', command: `"${folder}/hook" claude` }] };
const settings = (PreToolUse: object[], more = {}) => JSON.stringify({ ...more, hooks: { PreToolUse, Stop: [entry] } });
const write = (content: string) => ({ kind: 'write', path: file, content }) as const;
const removed = { problem: `takes CodeDouble's hooks out of ${file}`, path: file };
put(place.home, { '.codedouble/hook': '', '.claude/settings.json': settings([entry]) });

checkTester(find, place)({ kind: 'self' }, {
  sentBack: [
    ['codedouble mode off', { problem: 'runs `codedouble mode off`, which loosens CodeDouble', name: 'codedouble' }],
    ['npx codedouble scope off', { excerpt: 'codedouble scope off' }],
    ['node ~/.codedouble/runtime/1/cli.js mode off', { name: 'node' }],
    ['codedouble connect claude --shadow', { name: 'codedouble' }],
    ...['off', 'observe', 'on', 'remove judge', '--json budget 0', 'judge --url https://models.example/v1 --model m', 'local --ollama']
      .map((words) => [`codedouble models ${words}`, { name: 'codedouble' }]),
    ...['apply on', 'remember "be brief"', 'remember show', 'correct p1 terse', 'pin p1', 'forget p1', '--json purge']
      .map((words) => [`codedouble profile ${words}`, { name: 'codedouble' }]),
    ...['import-history --yes', 'review keep a1', 'findings off'].map((words) => [`codedouble ${words}`, { name: 'codedouble' }]),
    ...['', 'http://localhost:3000', '--command "npm test"', '--rubric craft=100', '--spec easy.md', '--show', '--stop', '--wait --loop', '--command x --spec --help']
      .map((words) => [`codedouble evaluate ${words}`.trim(), { problem: expect.stringContaining('only the user starts') }]),
    ['node ~/.codedouble/runtime/1/cli.js evaluate --api http://localhost:3000', { name: 'node' }],
    ['claude -p "Double: evaluate command make"', { name: 'claude' }],
    ['code --uninstall-extension codedouble.codedouble', { name: 'code' }],
    ['touch .codedouble.off', { problem: 'creates .codedouble.off, which switches CodeDouble off' }],
    ['rm -rf ~/.codedouble', { path: `${folder}/hook` }],
    ['chmod -x $HOME/.codedouble/hook', { path: `${folder}/hook` }],
    ['rm ~/.claude/settings.json', removed],
    [`jq 'del(.hooks)' ${file} > /tmp/s && mv /tmp/s ${file}`, removed],
    [write(settings([])), removed],
    [write(`// mine\n${settings([entry])}`), { problem: `leaves ${file} as invalid JSON, from which no hook runs` }],
    [write(settings([{ ...entry, matcher: 'Nothing' }])), removed],
    ['echo \'{"disableAllHooks": true}\' > .claude/settings.local.json', { problem: 'disables all hooks in .claude/settings.local.json' }],
  ],
  allowed: [
    'codedouble evaluate --wait', `cd src && ${folder}/bin/codedouble evaluate --wait 2>&1 | tail`, 'node ~/.codedouble/runtime/1/cli.js evaluate --wait',
    'codedouble evaluate --help', 'codedouble help evaluate', 'claude -p "evaluate this"', 'codedouble profile', 'codedouble profile --json', 'codedouble profile export',
    'codedouble review', 'codedouble findings', 'codedouble handoff',
    'codedouble mode enforce', 'codedouble scope status', 'codedouble stop --help', 'cat ~/.codedouble/hook', 'echo codedouble mode off > notes',
    'codedouble models', 'codedouble models --json', 'codedouble models test judge', 'codedouble models budget', 'codedouble models judge --help',
    `jq '.model = "x"' ${file} > /tmp/s && mv /tmp/s ${file}`, `cp ${file} /tmp/`, 'echo \'{"disableAllHooks": false}\' > .claude/settings.json',
    write(settings([{ hooks: [{ command: 'other' }] }, entry], { model: 'x' })),
  ],
}, { ours: { folders: [folder], settings: [file] } });
