import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MAX_COMMAND_LENGTH, MAX_FILES, MAX_NESTING, MAX_WORDS } from '../../../src/gate/effects/limits';
import { effects, files, project } from './tester';

const many = Object.fromEntries(Array.from({ length: MAX_FILES + 1 }, (_, index) => [`many/${index}`, '']));
const place = project({ 'a.txt': 'one\n', 'src/a.ts': 'x\n', 'package.json': '{"scripts":{"x":"npm run x; npm run x"}}', loop: '-> loop', 'src/up': '-> ..' });
const crowded = project({}, many);

const WORDS = [
  ...('rm cp mv ln sed perl python node find xargs grep rg git npm tee cat echo printf cd bash eval tar patch prettier sudo npx rsync sort head psql touch '
    + 'checkout commit apply clean install run x pkg set version -i -e -c -rf -l -pi -exec -delete -name -I --write -- - a.txt src src/up loop . .. / * ** '
    + '{} {a,b} {1..3} ~ $x "$@" ${x%.*} x=1 s/o/0/g s/(/ for in do done if then fi while read f() Set-Content Get-Content Remove-Item -replace constructor __proto__').split(' '),
  '|', ';', '&&', '||', '>', '>>', '<', '<<E\n', '\nE\n', '\n', '(', ')', '{', '}', '$(', '`', '"', '\'', '\\', ',', '[', ']', '"open(\'a.txt\',\'w\').write("',
];
const settings = { seed: 4, numRuns: 3000 };

it('reads any shell text without throwing', () => {
  const word = fc.oneof({ weight: 12, arbitrary: fc.constantFrom(...WORDS.filter((each) => each !== '/' && each !== '..')) }, fc.string({ maxLength: 6 }));
  fc.assert(fc.property(fc.array(word, { maxLength: 14, size: 'max' }), fc.boolean(), (words, powershell) => {
    const found = effects({ kind: 'shell', command: words.join(' '), powershell: powershell || undefined }, place);
    expect(found.filter((effect) => effect.kind === 'file' && (effect.path === '' || effect.file.includes('\0')))).toEqual([]);
  }), settings);
});

it('reads any inline code, sed script or patch without throwing', () => {
  const piece = fc.constantFrom(...'open ( ) [ ] { } . , = + / for in as p "a.txt" "w" write replace " ` \\ \n s d $ 1 ! @@ --- +++ *** & ;'.split(' '), ' ');
  const carriers = ['python -c', 'node -e', 'perl -e', 'ruby -e', 'sed -i a.txt -e', 'perl -pi a.txt -e', 'apply_patch'];
  fc.assert(fc.property(fc.constantFrom(...carriers), fc.array(piece, { maxLength: 25, size: 'max' }), (carrier, pieces) => {
    expect(effects(`${carrier} '${pieces.join('')}'`, place)[0].kind).toBe('run');
  }), settings);
});

it('never takes quoted text for a command', () => {
  fc.assert(fc.property(fc.array(fc.constantFrom(...WORDS), { maxLength: 14 }), (words) => {
    expect(effects(`echo '${words.join(' ').replaceAll('\'', '')}'`, place)).toMatchObject([{ program: 'echo', acts: [] }]);
  }), settings);
});

it.each([
  ['braces', `echo ${'{a,b}'.repeat(30)}`],
  ['loops', `${'for i in {1..999}; do '.repeat(5)}echo${'; done'.repeat(5)}`],
  ['doubling', `x=aa; ${'x=$x$x; '.repeat(60)}echo $x`],
  ['a doubling file', 'cat a.txt a.txt > /tmp/b; cat /tmp/b /tmp/b > a.txt; '.repeat(40).concat('true')],
  ['a large item in many places', `echo ${'x'.repeat(100_000)} | xargs -I{} echo ${'{}'.repeat(50_000)}`],
  ['recursion', 'f() { f | f; }; f; npm run x'],
  ['a symlink to its own folder', 'ls src/**/*.ts'],
  ['backtracking', `echo ${'a'.repeat(5000)} | sed -E 's/(a+)+b/x/' > /tmp/b`],
])('bounds the work of %s and still sees what follows', (_, command) => {
  expect(files(`${command}; rm package.json`, place)).toContainEqual(expect.objectContaining({ op: 'delete', path: 'package.json' }));
});

it('declines a command that is too long or too deep', () => {
  expect(() => effects('x'.repeat(MAX_COMMAND_LENGTH + 1), place)).toThrow(/length limit/);
  expect(() => effects('x;'.repeat(MAX_WORDS + 1), place)).toThrow(/length limit/);
  for (const depth of [MAX_NESTING + 1, 1000]) {
    expect(() => effects(`${'echo $('.repeat(depth)}x${')'.repeat(depth)}`, place)).toThrow(/nesting limit/);
    expect(() => effects(`${'sudo '.repeat(depth)}x`, place)).toThrow(/nesting limit/);
  }
});

it('takes a folder whole when it has too many files', () => {
  expect(files('rm -r many', crowded)).toMatchObject([{ op: 'delete', path: 'many', folder: true }]);
});
