import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { HistoryImport, previewLines } from '../../src/monitor/clients/history-import';
import { MAX_LINE } from '../../src/monitor/clients/log-files';
import { begin } from '../intent/story';
import { writeFiles } from '../support/user';
import { claudeLog, codexLog, specStory } from './logs';

async function importer() {
  const begun = await begin();
  const { direct, folder } = begun;
  delete process.env.CODEX_HOME;
  const importing = new HistoryImport(direct.monitor.home, folder, (name, request) => direct.ask(name, folder, request));
  const progress: string[] = [];
  const preview = (named: string[] = [], signal = new AbortController().signal) => importing.preview({ report: (line) => progress.push(line), signal }, named);
  const save = (files: Record<string, string>) => writeFiles(process.env.HOME!, files);
  const found = async (named?: string[]) => (await preview(named)).findings.map(({ statement }) => statement).sort();
  return { ...begun, importing, preview, progress, save, found, review: () => direct.ask('review', folder) };
}

it.each([['User (sidechain)', 'Agent'], ['User', 'Agent - sidechain (2026-02-01 09:00:00Z)']])("takes no rule from a subagent's task under %j and %j", async (task, reply) => {
  const { folder, found } = await importer();
  writeFiles(folder, { '.specstory/history/a.md': `${specStory("Don't use jquery.", 'Fine.')}\n_**${task}**_\n\nNever use react.\n\n_**${reply}**_\n\nDone.\n` });
  expect(await found()).toEqual(["Don't use jquery"]);
});

it('previews three formats, adds proposals that steer nothing until confirmed, and adds nothing twice', async () => {
  const { direct, folder, importing, preview, progress, save, review } = await importer();
  save({
    '.claude/projects/app/1.jsonl': claudeLog(folder, 'Add a client. Never use axios.', 'Done.', 'Thanks.'),
    '.claude/projects/other/2.jsonl': claudeLog(direct.repo({}, 'other'), 'Never use lodash.'),
    '.codex/sessions/2026/03/01/rollout-1.jsonl': codexLog(folder, 'Never use moment.', 'Fine.'),
  });
  writeFiles(folder, { '.specstory/history/a.md': specStory("Don't use jquery.", '<think>Never use react.</think>Fine.') });
  expect((await direct.session(folder)).opening.context).toBeUndefined();

  const first = await preview();
  expect(first).toMatchObject({ prompts: 4, gaps: [], conversations: { 'Claude Code': 1, 'Codex': 1, 'SpecStory': 1 } });
  expect(first.findings.map(({ statement }) => statement).sort()).toEqual(["Don't use jquery", 'Never use axios', 'Never use moment']);
  expect(progress.at(-1)).toContain('Log 4 of 4');
  expect(await review()).toEqual([]);

  expect(await importing.keep(first)).toBe(3);
  const chat = await direct.session(folder);
  const axios = () => chat.use('Write', { file_path: path.join(folder, 'src/c.ts'), content: "import axios from 'axios';\n" });
  expect([chat.opening.context, (await axios()).sendBack, (await axios()).context]).toEqual([undefined, undefined, undefined]);
  const [jquery, kept, purged] = await Promise.all(['jquery', 'axios', 'moment'].map(async (word) => (await review()).find(({ anchor }) => anchor.quote.includes(word)).anchor));
  expect(kept.source).toMatchObject({ kind: 'imported', agent: 'Claude Code', at: Date.parse('2026-03-01T10:00:00Z'), turn: 1, log: expect.stringContaining('1.jsonl') });
  await direct.ask('formingStep', folder, { step: { op: 'keep', id: kept.id } });
  await direct.ask('formingStep', folder, { step: { op: 'drop', id: jquery.id } });
  await chat.say(`Double: purge ${purged.id}`);
  expect((await axios()).sendBack).toContain('Never use axios');

  expect(await preview()).toMatchObject({ findings: [], known: 3 });
  expect(await importing.keep(first)).toBe(0);
  expect(await review()).toEqual([]);
});

it('finds nothing in what was lifted, chosen once, paused, delegated or not typed', async () => {
  const { folder, save, found } = await importer();
  const entry = (more: object) => `${JSON.stringify({ type: 'user', cwd: folder, message: { content: 'Never use redux.' }, ...more })}\n`;
  save({
    '.claude/projects/app/1.jsonl': claudeLog(folder, "Don't use axios.", 'Fine.', 'Actually, axios is fine now.', 'Shall I add lodash?', 'No.'),
    '.claude/projects/app/2.jsonl': claudeLog(folder, 'Double: pause', '', 'Never use moment.', '', 'Double: resume', '', 'Never use jquery.'),
    '.claude/projects/app/3.jsonl': entry({ isSidechain: true }) + entry({ isMeta: true }) + entry({ isCompactSummary: true }),
    '.codex/sessions/rollout-1.jsonl': codexLog(folder, 'Never use zod.').replace('"exec"', '{"subagent":"review"}'),
  });
  expect(await found()).toEqual(['Never use jquery']);
});

it('reads the older events of Codex, and a named log of another machine', async () => {
  const { direct, found } = await importer();
  const event = { type: 'event_msg', payload: { type: 'user_message', message: '# Context\nNever use vim.\n## My request for Codex:\nNever use axios.' } };
  writeFiles(direct.root, { 'old.jsonl': `${codexLog('/elsewhere/app')}${JSON.stringify(event)}` });
  expect(await found([path.join(direct.root, 'old.jsonl')])).toEqual(['Never use axios']);
  await expect(found([path.join(direct.root, 'none')])).rejects.toThrow('does not exist');
});

it('says what it could not read, and reads the rest', async () => {
  const { folder, save, preview } = await importer();
  writeFiles(folder, { 'private/.codedouble.off': '', '.specstory/history/notes.md': '# Notes\n' });
  save({
    '.claude/projects/app/1.jsonl': `${claudeLog(folder, 'Hello.')}{"type":"us\n${'x'.repeat(MAX_LINE + 1)}\n${claudeLog(path.join(folder, 'private'), 'Never use moment.')}`
      + claudeLog(folder, 'Never use axios.'),
    '.claude/projects/app/2.jsonl': claudeLog(path.join(folder, 'private'), 'Never use lodash.'),
    '.codex/sessions/rollout-1.jsonl.zst': 'x',
  });
  const read = await preview();
  expect(read.findings.map(({ statement }) => statement)).toEqual(['Never use axios']);
  const text = previewLines(read).join('\n');
  for (const gap of ['1 line damaged', '1 line longer than', '1 message left out', 'it is compressed', 'notes.md: it holds no conversation']) expect(text).toContain(gap);
});

it('keeps secrets out, stops when cancelled, and refuses in a folder that is off', async () => {
  const { folder, save, preview, progress, found } = await importer();
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  save({ '.claude/projects/app/1.jsonl': claudeLog(folder, `Always log in with the token ${token} from now on.`, '', 'Never use axios.') });
  expect((await found()).join()).toContain('axios');
  expect((await found()).join()).not.toContain(token);
  await expect(preview([], AbortSignal.abort())).rejects.toThrow('aborted');
  fs.writeFileSync(path.join(folder, '.codedouble.off'), '');
  progress.length = 0;
  await expect(preview()).rejects.toThrow('switched off');
  expect(progress).toEqual([]);
});
