import { describe, expect, it } from 'vitest';
import { statementOf } from '../../src/taste/advice';
import { habitsIn, personalHabits } from '../../src/taste/habits';
import type { Precedent } from '../../src/taste/precedent';
import { proofOf } from '../../src/taste/proof';
import { checkOf, requestKind, signatureOf } from '../../src/taste/signature';

const NOW = Date.UTC(2027, 0, 6);
const DAY = 86_400_000;
let serial = 0;

function tasks(times: number, outcome: Precedent['outcome'], names: string, { file = 'src/a.ts', ...more }: Partial<Precedent> & { file?: string } = {}): Precedent[] {
  const conventions = names.split(' ').filter(Boolean).map((name) => `construct:${name}`);
  return Array.from({ length: times }, () => ({
    id: `p${++serial}`, origin: 'session', project: '/app', task: `t${serial}`, at: NOW, signature: { request: 'feature', files: [file], symbols: [], conventions },
    readings: [], taken: '', resolvedBy: 'agent', reversibility: 'reversible', outcome, weight: outcome === 'unknown' ? 0 : 1,
    reaction: ({ bad: 'revert', good: 'confirmed', unknown: undefined } as const)[outcome], ...more,
  }));
}

const PRINT = 'Do not add a print statement.';
const mined = { origin: 'history', reaction: undefined } as const;
const proposed = async (precedents: Precedent[]) => (await habitsIn(precedents, NOW)).filter(({ firm }) => firm).map(statementOf);

describe('distilling', () => {
  it.each<[string, Precedent[][], string[]]>([
    ['three tasks', [tasks(3, 'bad', 'print semicolon')], [PRINT]],
    ['two tasks', [tasks(2, 'bad', 'print'), tasks(30, 'good', '')], []],
    ['one task, many times', [tasks(9, 'bad', 'print', { task: 'one' })], []],
    ['as often kept as not', [tasks(4, 'bad', 'print'), tasks(4, 'good', 'print')], []],
    ['a user who rejects most things', [tasks(4, 'bad', 'print'), tasks(12, 'bad', ''), tasks(5, 'good', '')], []],
    ['a common convention that is mostly let be', [tasks(4, 'bad', 'print'), tasks(30, 'unknown', 'print')], []],
    ['an everyday convention in three reverts', [tasks(3, 'bad', 'semicolon lambda')], []],
    ['an everyday convention taken out by hand', [tasks(3, 'bad', 'comment loop', { reaction: 'override', blamed: ['construct:comment'] })], ['Do not add a comment.']],
    ['two suspects that never part', [tasks(6, 'bad', 'print var'), tasks(20, 'good', '')], []],
    ['a companion', [tasks(6, 'bad', 'print var'), tasks(3, 'bad', 'print'), tasks(2, 'good', 'var'), tasks(20, 'good', '')], [PRINT]],
    ['iteration', [tasks(5, 'bad', 'print', { intervention: 'irreducible' })], []],
    ['old evidence', [tasks(3, 'bad', 'print', { at: NOW - 300 * DAY })], []],
    ['acceptance in one folder', [tasks(5, 'bad', 'print'), tasks(4, 'good', 'print', { file: 'scripts/a.ts' })], ['Do not add a print statement, except in scripts/.']],
    ['reverts in history alone', [tasks(9, 'bad', 'print', mined)], []],
    ['history as a third witness', [tasks(2, 'bad', 'print'), tasks(1, 'bad', 'print', mined), tasks(50, 'bad', '', mined), tasks(9, 'good', '')], [PRINT]],
    ['a recurring replacement', [tasks(3, 'bad', '', { ...mined, fix: { from: 'await fetch(url)', to: 'await api.get(url)' } })], ['Write api.get rather than fetch.']],
    ['a replacement of a construct', [tasks(3, 'bad', 'var', { ...mined, fix: { from: 'var a = 1', to: 'const a = 1' } })], ['Do not add a var declaration.']],
  ])('%s', async (_, precedents, expected) => expect(await proposed(precedents.flat())).toEqual(expected));

  it("keeps a repository's habit, and another author's, out of the personal layer", async () => {
    const personal = async (...precedents: Precedent[][]) => (await personalHabits(precedents.flat(), NOW)).map(statementOf);
    const here = tasks(4, 'bad', 'print');
    expect(await personal(here, tasks(3, 'good', '', { project: '/other' }))).toEqual([]);
    expect(await personal(here, tasks(3, 'bad', 'print', { project: '/other', by: 'someone' }))).toEqual([]);
    expect(await personal(here, tasks(2, 'bad', 'print', { project: '/other' }))).toEqual([PRINT]);
    expect(await personal(here, tasks(4, 'bad', 'print', { project: '/other' }), tasks(1, 'good', 'print', { project: '/third' }))).toEqual([]);
  });
});

it('counts only reviewed, confident decisions in the override rate, by week', () => {
  const passed = { reviewed: true, confident: true };
  const proof = proofOf([
    tasks(2, 'bad', 'print', { ...passed, at: NOW - 7 * DAY, intervention: 'preventable' }), tasks(3, 'good', 'var', passed),
    tasks(1, 'good', 'print', { reviewed: true }), tasks(4, 'unknown', '', { confident: true }), tasks(3, 'bad', '', { task: 'one', turn: 1, intervention: 'irreducible' }),
  ].flat(), NOW);
  expect(proof).toEqual({
    reviewed: 5, overridden: 2, preventable: 2, irreducible: 1, recurring: 2, consistent: 1,
    weeks: [{ start: Date.UTC(2026, 11, 28), reviewed: 2, overridden: 2 }, { start: Date.UTC(2027, 0, 4), reviewed: 3, overridden: 0 }],
  });
});

describe('a signature', () => {
  it('holds what an edit adds, and not what was there', async () => {
    const diff = "@@ -1,2 +1,4 @@\n+import axios from 'axios'\n+import fs from 'node:fs'\n console.log(1)\n+function load(id: any) {}";
    expect(await signatureOf({ request: 'Fix the TypeError on load', edits: [{ path: 'a.ts', diff }] })).toEqual({
      request: 'fix', error: 'TypeError', files: ['a.ts'], symbols: ['load'], conventions: ['construct:any-type', 'construct:type-annotation', 'dependency:axios'],
    });
  });

  it('finds a change deep in a long file', async () => {
    const filler = 'console.log(1)\n'.repeat(2000);
    const edit = { path: 'a.js', before: `${filler}old()\n${filler}`, after: `${filler}var a = 1\n${filler}` };
    expect((await signatureOf({ request: '', edits: [edit] })).conventions).toEqual(['construct:global', 'construct:var']);
  });

  it('tells kinds of request, and gives a check only where there is one', () => {
    expect(['Add tests for the parser', 'Add a parser', 'Rename the parser', 'hello'].map(requestKind)).toEqual(['test', 'feature', 'refactor', 'other']);
    expect(['act:push', 'construct:unheard-of', 'swap:a b'].map(checkOf)).toEqual([{ kind: 'act', act: 'push' }, undefined, undefined]);
  });
});
