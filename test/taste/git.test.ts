import fs from 'node:fs';
import path from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { Git } from '../../src/platform/git';
import { User, writeFiles } from '../support/user';

const user = new User({ connect: false });
afterAll(() => fs.rmSync(user.root, { recursive: true, force: true }));

it("starts no program that a repository's configuration names", async () => {
  const folder = user.repo({ 'a.txt': 'one\n', '.gitattributes': '* filter=f diff=d\n' });
  const mark = path.join(user.root, 'ran');
  for (const key of ['core.fsmonitor', 'filter.f.clean', 'diff.d.textconv', 'diff.external']) user.git(folder, 'config', key, `touch ${mark}; cat`);
  writeFiles(folder, { 'a.txt': 'two\n' });
  const git = await Git.open(folder);
  const chunks: Buffer[] = [];
  expect(await git.text(['diff'])).toContain('+two');
  expect(await git.fields(['status', '-z'])).toEqual([' M a.txt']);
  expect(await git.text(['log', '-p'], { onOutput: (chunk) => chunks.push(chunk) })).toBe(Buffer.concat(chunks).toString());
  expect(await git.text(['cat-file', '--batch'], { input: 'HEAD:a.txt\n' })).toContain('one\n');
  await expect(git.text(['show', 'HEAD:missing'])).rejects.toThrow('missing');
  expect(fs.existsSync(mark)).toBe(false);
  user.git(folder, 'status');
  expect(fs.existsSync(mark)).toBe(true);
});
