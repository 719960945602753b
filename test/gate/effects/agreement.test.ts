// What the gate foresees, beside what the real programs then do. It may say that it does not know, but never something false.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createPatch } from 'diff';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { files, project, put } from './tester';

const FILES = { 'a.txt': 'one ab\ntwo (a)\n\nthree a+b\n', 'b.md': 'Bee\nab^$.\n', 'c d.txt': 'aab', 'src/a.ts': 'x\n', 'src/.h': 'h\n', 'src/lib/B.ts': 'y\n' };
const place = project({});
const cwd = path.join(place.worktree, 'work');
const RUNS = Number(process.env.PROPERTY_RUNS ?? 80);

const oneOf = (words: string, separator = ' ') => fc.constantFrom(...words.split(separator));
const several = (part: fc.Arbitrary<string>, maxLength: number, joint = '') => fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(joint));
/** A template whose holes are drawn anew each time. */
const text = (fixed: TemplateStringsArray, ...holes: fc.Arbitrary<string>[]) => fc.tuple(...holes).map((drawn) => String.raw(fixed, ...drawn));

function textOnDisk(file: string): string | undefined {
  return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file, 'utf8') : undefined;
}

function agrees(commands: fc.Arbitrary<string>): void {
  let foreseen = 0;
  fc.assert(fc.property(commands, (command) => {
    fs.rmSync(cwd, { recursive: true, force: true });
    put(cwd, FILES);
    const effects = files(command, { ...place, cwd }).filter(({ folder, after }) => !folder && after !== undefined);
    const env = { PATH: process.env.PATH, HOME: place.home, LC_ALL: 'C' };
    const { stderr } = spawnSync('bash', ['--norc', '-c', command], { cwd, env, encoding: 'utf8', stdio: ['ignore', 'ignore', 'pipe'] });
    // A command is judged by what it sets out to do, even if its program then refuses.
    if (stderr !== '') return;
    foreseen += effects.length;
    // Whether a text ends in a newline matters to no check.
    const cut = (content?: string) => content?.replace(/\n$/, '');
    for (const { file, op, after } of effects) expect(cut(textOnDisk(file)), file).toBe(op === 'delete' ? undefined : cut(after));
  }), { seed: 1, numRuns: RUNS });
  expect(foreseen).toBeGreaterThan(RUNS / 10);
}

const PATTERN = String.raw`a b e o . * ^ $ [ab] [^a] [[:space:]] \( \) ( ) | \| + \+ ? \. \w \b a\{2\} a{2} ab`;

describe.runIf(process.platform === 'linux')('the gate agrees with', () => {
  it('bash on words', () => {
    const piece = oneOf(String.raw`a¦-¦"a b"¦'$x'¦$x¦"$x"¦$f¦""¦\ ¦\*¦*¦*.txt¦"*"¦?.md¦[ab].*¦[!a]*¦src/*¦{a,b}¦{1..3}¦{3..1}¦{08..10}¦{a}¦{a..c}¦$'\t'¦$(echo a  b)¦"$(cat b.md)"`
      + '¦${f%.*}¦${f##*/}¦${f/a/z}¦${f//[ab]/z}¦${e:-d}¦${x:+d}¦${#x}¦"${l[@]}"¦${l[1]}¦$e¦"$e"¦"${e}"¦"${l[*]}"¦"$(echo "a ")"', '¦');
    // `**` is read as zsh reads it.
    agrees(text`x='p  q' f=src/a.b.ts e= l=(u 'v w'); printf '[%s]' ${several(several(piece, 2).filter((word) => !word.includes('**')), 3, ' ')} > out`);
  });

  it('bash on conditions', () => {
    const operand = oneOf(`a.txt src none '' 1 02 a '*' "a*"`);
    const question = fc.oneof(
      text`${oneOf('-e -f -d -s -z -n -L')} ${operand}`, text`${operand} ${oneOf('= !=')} ${operand}`, text`${oneOf('1 2 10')} ${oneOf('-eq -ne -lt -ge')} 2`,
    );
    const condition = fc.oneof(text`[ ${question} ]`, text`! test ${question}`, text`[[ ${question} ${oneOf('&& ||')} ! ${question} ]]`, oneOf('true false'));
    const guarded = fc.oneof(
      text`${condition} ${oneOf('&& ||')} ${condition} ${oneOf('&& ||')} echo x >> out`,
      text`if ${condition}; then echo y; elif ${condition}; then echo z; else ${oneOf('exit true')}; fi >> out`,
    );
    agrees(several(guarded, 2, '\n'));
  });

  it('sed', () => {
    const pattern = several(oneOf(PATTERN), 3);
    const address = fc.oneof(oneOf(',1,2,$,2!', ','), oneOf('1,2 2,$ 3,1 0,/a/ /o/,/e/ 2,/a/'), text`/${pattern}/`);
    const step = fc.oneof(oneOf('d,p,a new,i new,c new', ','), text`s/${pattern}/${several(oneOf(String.raw`x & \& \n \/`), 2)}/${oneOf(',g,I', ',')}`);
    agrees(text`sed -i ${oneOf(',-E,-n', ',')} ${several(text`-e '${address}${step}'`, 2, ' ')} ${oneOf("a.txt,b.md,'c d.txt'", ',')}`);
  });

  it('grep, head, tail and sort', () => {
    const stage = fc.oneof(text`grep ${oneOf(',-v,-E,-F,-i,-w', ',')} '${several(oneOf(PATTERN), 2)}'`, oneOf('head -2,head -n -1,tail -n 2,tail -n +2,sort,sort -u', ','));
    agrees(text`cat ${oneOf("a.txt,b.md,'c d.txt'", ',')} | ${several(stage, 2, ' | ')} > out`);
  });

  it('find', () => {
    const test = oneOf("-name '*.ts',-iname 'b*',-name '.*',-path './src/*',-path '*lib',-type f,-type d,-empty,-name src -prune", ',');
    const term = fc.oneof(test, text`! ${test}`, text`\( ${test} -o ${test} \)`);
    const action = oneOf(String.raw`-exec rm {} +,-exec rm {} \;,-print0 | xargs -0 rm -f`, ',');
    agrees(text`find ${oneOf('. src src/')} ${oneOf(',-maxdepth 1,-mindepth 2', ',')} ${several(term, 2, ' ')} ${oneOf(',-o', ',')} -type f ${action}`);
  });

  it('cp, mv and rm', () => {
    const name = oneOf("a.txt,'c d.txt',new,src,src/,src/lib,src/.,*.txt,src/*,.", ',');
    agrees(several(fc.oneof(text`${oneOf('cp,cp -r,cp -n,mv,mv -n,cp -rT', ',')} ${name} ${name}`, text`${oneOf('rm,rm -rf,mkdir -p', ',')} ${name}`), 2, '; '));
  });

  it('patch', () => {
    const after = fc.array(oneOf('one ab,two (a),,three a+b,-- x,++ y,@@,\\', ','), { maxLength: 6 }).map((lines) => lines.join('\n'));
    agrees(fc.tuple(after, oneOf('\n,', ',')).map(([body, end]) => `patch -s -p0 <<'EOF'\n${createPatch('a.txt', FILES['a.txt'], body + end)}EOF`));
  });

  it('Node on inline code', () => {
    const literal = oneOf(String.raw`"a"¦"a\n"¦"\\"¦"\""¦"\u00e9"¦"\x41"¦"$&"¦""¦p¦fs.readFileSync(p, "utf8")`.concat('¦`${p}!`'), '¦');
    const value = fc.oneof(literal, text`${literal} + ${literal}`, text`${literal}.${oneOf('replace replaceAll')}(${literal}, ${literal})`);
    const statement = text`${oneOf(',if (fs.existsSync("out")) ,if (p === "a.txt") ', ',')}fs.${oneOf('writeFileSync appendFileSync')}("out", ${value});`;
    agrees(several(statement, 2, '\n').map((code) => `'${process.execPath}' -e 'const p = "a.txt"; ${code}'`));
  });
});
