import { describe, expect, it } from 'vitest';
import { changes, files, project } from './tester';

const scripts = { gen: 'node gen.js > src/gen.ts', clean: 'rm -rf dist', fmt: 'prettier --write src', loop: 'npm run loop' };
const place = project({
  'a.txt': 'one\ntwo\nthree\n', 'b.txt': 'bee\n', 'CHANGELOG.md': 'recieve\n', 'README.md': 'fine\n', 'docs/x.md': 'recieve\n',
  'src/a.ts': 'const a = 1;\n', 'src/lib/b.ts': 'const b = 2;\n', 'src/old.ts': 'old\n', 'app/[id]/page.tsx': 'page\n', 'py/m.py': 'x = 1\n',
  'edited.txt': 'first\n', '.gitignore': 'dist/\n*.secret\n', '.prettierignore': 'src/old.ts\n', 'package.json': JSON.stringify({ version: '1.2.3', scripts }),
  'fix.patch': '--- a/b.txt\n+++ b/b.txt\n@@ -1 +1 @@\n-bee\n+wasp\n',
}, { 'edited.txt': 'other\n', 'notes.new': 'untracked\n', 'key.secret': 'recieve\n', 'dist/out.js': 'built\n' });

const table = (rows: [command: string, expected: string][]): void => it.each(rows)('%s', (command, expected) => expect(changes(command, place)).toBe(expected));

describe('shell syntax', () => table([
  ['echo x > a.txt; echo y >> new.txt', '~a.txt +new.txt'],
  ['make 2> err.txt >/dev/null; make 2>&1 | tail', '+err.txt'],
  ['echo "rm a.txt > b.txt" # rm a.txt', ''],
  ['cat <<EOF\nrm a.txt\nEOF', ''],
  ['(cd src && rm a.ts); rm a.txt', '-a.txt -src/a.ts'],
  ['pushd src; rm a.ts; popd; rm b.txt', '-b.txt -src/a.ts'],
  ['cd src; cd -; rm b.txt', '-b.txt'],
  ['cd "$SOMEWHERE" && rm a.txt', ''],
  ['cd "$(git rev-parse --show-toplevel)/src" && rm a.ts', '-src/a.ts'],
  ['F=a.txt; export G=b; rm "$F" ${G}.txt $UNSET', '-a.txt -b.txt'],
  ['names=(a.txt b.txt); rm "${names[@]}"', '-a.txt -b.txt'],
  ['rm {a,b}.txt', '-a.txt -b.txt'],
  ['touch n{1..2}', '+n1 +n2'],
  ['rm src/**/*.ts', '-src/a.ts -src/lib/b.ts -src/old.ts'],
  ['rm "*.md"', ''],
  ['rm app/[id]/page.tsx', '-app/[id]/page.tsx'],
  ['for f in src/*.ts; do mv "$f" "${f%.ts}.js"; done', '+src/a.js -src/a.ts +src/old.js -src/old.ts'],
  ['for f in *.md; do [ "$f" = CHANGELOG.md ] && continue; echo >> "$f"; done', '~README.md'],
  ['for f in *.md; do if [[ $f != CHANGE* ]]; then rm $f; fi; done', '-README.md'],
  ['for f in *.md; do case $f in CHANGE*) ;; *) rm $f;; esac; done', '-README.md'],
  ['for f in *.md; do grep -q fine $f && rm $f; done', '-README.md'],
  ['for f in *.md; do [ $f -nt a.txt ] && rm $f; done', ''],
  ['ls *.md | while read -r f; do rm "$f"; done', '-CHANGELOG.md -README.md'],
  ['[ -f a.txt ] || cp b.txt a.txt', ''],
  ['[ -f c.txt ] || cp b.txt c.txt', '+c.txt'],
  ['make || exit 1; rm a.txt', '-a.txt'],
  ['wipe() { rm "$1"; }; wipe a.txt', '-a.txt'],
  ['wipe() { rm a.txt; }', ''],
  ['echo $(rm a.txt)', '-a.txt'],
  ['bash -lc "cd src && rm a.ts"; eval "rm b.txt"', '-b.txt -src/a.ts'],
  ['sh -c \'rm "$1"\' _ a.txt', '-a.txt'],
  ['bash <<EOF\nrm a.txt\nEOF', '-a.txt'],
  ['echo "rm a.txt" > /tmp/x.sh && bash /tmp/x.sh', '-a.txt'],
  ['sudo -u me env A=1 timeout 5 nohup command rm a.txt', '-a.txt'],
  ['command -v rm a.txt', ''],
  ['docker compose exec -T web rm a.txt', ''],
  ['rm src\\a.ts', '-src/a.ts'],
  ['echo x > tmpfile; rm tmpfile', ''],
  ['cp a.txt keep; echo x > a.txt; mv keep a.txt', ''],
  ['t=$(mktemp); jq . package.json > $t && mv $t package.json', '~package.json'],
  ['rm a.txt "unclosed', ''],
]));

describe('file programs', () => table([
  ['cp a.txt src', '+src/a.txt'], ['cp -t src a.txt', '+src/a.txt'], ['cp -n a.txt b.txt', ''], ['cp a.txt /tmp/', ''],
  ['cp -r src/lib copy', '+copy/b.ts'], ['cp -r src/lib/. py', '+py/b.ts'], ['install -m 644 a.txt b.txt', '~b.txt'],
  ['mv src/lib lib', '+lib/b.ts -src/lib/b.ts'], ['mv /tmp/made-by-a-script a.txt', '~a.txt'],
  ['rm src', ''], ['rm -rf src/lib missing', '-src/lib/b.ts'], ['rm --help a.txt', ''], ['rm -rf dist', ''], ['npx rimraf docs', '-docs/x.md'],
  ['touch a.txt c.txt', '+c.txt'], ['truncate -s 0 a.txt', '~a.txt'], ['dd if=a.txt of=b.txt', '~b.txt'], ['ln -sf a.txt b.txt', '~b.txt'],
  ['chmod -x a.txt', '~a.txt'], ['sort a.txt | sponge a.txt', '~a.txt'], ['sort -o a.txt a.txt', '~a.txt'], ['sort a.txt', ''],
  ['rsync -a --delete src/lib/ docs', '+docs/b.ts -docs/x.md'], ['rsync -an src/ docs', ''], ['rsync -a --exclude lib src host:src', ''],
  ['awk -i inplace \'{print $1}\' a.txt', '~a.txt'], ['awk \'{print}\' a.txt', ''], ['yq -i ".a = 1" a.txt', '~a.txt'], ['yq .a a.txt', ''],
  ['patch -p1 < fix.patch', '~b.txt'], ['patch --dry-run -p1 < fix.patch', ''],
  ['curl -sSLo a.txt https://example.com/x', '~a.txt'], ['curl -O https://example.com/x.js?v=1', '+x.js'], ['curl https://example.com', ''],
  ['wget -qO- https://example.com/x', ''], ['wget -P docs https://example.com/x.md', '~docs/x.md'],
  ['tar xzf x.tgz -C src', '~src'], ['tar tzf x.tgz', ''], ['tar -czf x.tgz src', '+x.tgz'], ['unzip -o x.zip -d src', '~src'], ['unzip -l x.zip', ''],
  ['sed -n 1,2p a.txt', ''], ['sed -i.bak s/one/1/ a.txt', '~a.txt'], ['sed -i "" -e s/one/1/ a.txt b.txt', '~a.txt'], ['sed -i "N;P;D" a.txt', '~a.txt'],
  ['perl -ne "print if /one/" a.txt', ''], ['perl -i -ne "print unless /one/" a.txt', '~a.txt'],
]));

describe('lists of files', () => table([
  ['find . -name "*.md" -not -path "./docs/*" -delete', '-CHANGELOG.md -README.md'],
  ['find src -path src/lib -prune -o -type f -exec rm {} +', '-src/a.ts -src/old.ts'],
  ['find src -maxdepth 1 \\( -name a.ts -o -name b.ts \\) -exec sed -i s/const/let/ {} \\;', '~src/a.ts'],
  ['find . -name "*.md" -mtime +3 -delete', ''],
  ['find src -name old.ts -mtime +3 -delete', '-src/old.ts'],
  ['find . -name "*.md" -exec grep -l x {} +', ''],
  ['find docs -type f -print0 | xargs -0 rm', '-docs/x.md'],
  ['grep -rl recieve . --include="*.md" | xargs sed -i s/recieve/receive/', '~CHANGELOG.md ~docs/x.md'],
  ['grep -rl recieve . --exclude=CHANGELOG.md --exclude-dir=docs | xargs rm', '-key.secret'],
  ['rg -l recieve -g "!CHANGELOG.md" | xargs rm', '-docs/x.md'],
  ['rg -l recieve | grep -v CHANGELOG | xargs -I{} rm {}', '-docs/x.md'],
  ['rm $(git grep -l recieve)', '-CHANGELOG.md -docs/x.md'],
  ['git ls-files "*.md" ":!docs" | xargs rm', '-CHANGELOG.md -README.md'],
  ['echo a.txt b.txt | xargs -n1 rm', '-a.txt -b.txt'],
  ['./list.sh | xargs rm', ''],
]));

describe('git', () => table([
  ['git checkout feature', ''], ['git checkout -b src', ''], ['git checkout HEAD~1 -- a.txt', '~a.txt'], ['git checkout a.txt', '~a.txt'],
  ['git checkout .', '~edited.txt'], ['git reset --hard', '~edited.txt'], ['git restore --source main src', '~src'], ['git restore --staged a.txt', ''],
  ['git -C src rm a.ts', '-src/a.ts'], ['git rm --cached a.txt', ''], ['git mv a.txt c.txt', '-a.txt +c.txt'],
  ['git clean -fd', '-notes.new'], ['git clean -fdx -e notes.new', '-key.secret'], ['git clean -nfd', ''],
  ['git apply fix.patch', '~b.txt'], ['git apply --check fix.patch', ''], ['git diff -- a.txt', ''], ['git show HEAD:a.txt > a.txt', '~a.txt'],
]));

describe('formatters and scripts', () => table([
  ['npx prettier --write src', '~src/a.ts* ~src/lib/b.ts*'], ['prettier -w "src/lib/*.{ts,js}"', '~src/lib/b.ts*'], ['prettier --check .', ''],
  ['pnpm eslint --fix src/a.ts', '~src/a.ts*'], ['eslint src', ''], ['uv run ruff format', '~py/m.py*'], ['ruff check .', ''],
  ['python -m black --check py', ''], ['black . --exclude py', ''],
  ['npm run gen', '+src/gen.ts*'], ['cd src && yarn fmt', '~src/a.ts* ~src/lib/b.ts*'], ['npm run clean', ''], ['npm run loop', ''],
  ['npm pkg set type=module', '~package.json*'], ['npm pkg get type', ''], ['npm version', ''],
]));

describe('inline code', () => table([
  ['python -c "open(\'a.txt\', \'w\').write(\'x\')"', '~a.txt'],
  ['python -c "print(open(\'a.txt\').read())"', ''],
  ['python3 -c "print(\\"open(\'a.txt\', \'w\')\\")"', ''],
  ['python - <<EOF\nimport json\nwith open("a.txt") as f:\n    d = json.load(f)\nwith open("b.txt", mode="w") as f:\n    json.dump(d, f)\nEOF', '~b.txt'],
  ['python -c "from pathlib import Path; (Path(\'src\') / \'a.ts\').unlink()"', '-src/a.ts'],
  ['python -c "import os, shutil; shutil.copy(\'a.txt\', os.path.join(\'src\', \'a.ts\'))"', '~src/a.ts'],
  ['python -c "names = [\'a.txt\']; names.remove(\'a.txt\'); sys.stdout.write(\'b.txt\')"', ''],
  ['python - <<EOF\nfor p in ["a.txt", "b.txt"]:\n    os.remove(p)\nEOF', '-a.txt -b.txt'],
  ['python - <<EOF\np = "a.txt"\nfor p in found():\n    os.remove(p)\nEOF', ''],
  ['python -c "p = \'a.txt\' if x else \'b\'; open(p + \'.bak\', \'w\')"', ''],
  ['python -c "p = \'a.txt\'; p, q = f(); open(p, \'w\')"', ''],
  ['node -e "const p = \'a.txt\'; others.forEach(p => fs.rmSync(p))"', ''],
  ['node -e "const p = \'a.txt\'; const save = (p, s) => fs.writeFileSync(p, s)"', ''],
  ['git diff --output=a.txt', '~a.txt'],
  ['python -c "import sys; open(sys.argv[1], \'a\').write(\'x\')" b.txt', '~b.txt'],
  ['python -c "import subprocess; subprocess.run([\'rm\', \'a.txt\'])"', '-a.txt'],
  ['node -e "const f=\'package.json\',p=require(\'./\'+f);p.type=\'module\';require(\'fs\').writeFileSync(f,JSON.stringify(p))"', '~package.json'],
  ['node -p "require(\'./package.json\').type"', ''],
  ['node -e \'const d = "src"; fs.rmSync(`${d}/lib`, { recursive: true })\'', '-src/lib/b.ts'],
  ['ruby -e \'File.write("a.txt", File.read("b.txt"))\'', '~a.txt'],
  ['perl -e \'open(my $f, ">", "a.txt"); unlink "b.txt";\'', '~a.txt -b.txt'],
]));

describe('PowerShell', () => table([
  ['Get-Content src\\a.ts | Select-String a', ''],
  ['Copy-Item src\\old.ts src\\a.ts -Force', '~src/a.ts'],
  ['Remove-Item -Path .\\a.txt, b.txt -Force', '-a.txt -b.txt'],
  ['Remove-Item src -Recurse -WhatIf', ''],
  ['Get-ChildItem src -Recurse -Filter b.ts | Remove-Item', '-src/lib/b.ts'],
  ['Get-ChildItem src | Where-Object { $_.Length -gt 9 } | Remove-Item', ''],
  ['Set-Location src; Rename-Item a.ts -NewName z.ts', '-src/a.ts +src/z.ts'],
  ['$p = "src\\a.ts"; "x" | Out-File -Encoding utf8 $p', '~src/a.ts'],
  ['if (Test-Path a.txt) { Move-Item a.txt docs }', '-a.txt +docs/a.txt'],
  ['New-Item -ItemType File -Path src\\n.ts', '+src/n.ts'],
  ['[IO.File]::WriteAllText("a.txt", "x")', '~a.txt'],
  ['powershell -NoProfile -Command "Add-Content a.txt x"', '~a.txt'],
  ['del src\\a.ts', '-src/a.ts'],
  ['echo "Remove-Item a.txt"; cat > n.ps1 <<EOF\nRemove-Item a.txt\nEOF', '+n.ps1'],
]));

describe('the text afterwards', () => it.each<[string, string | undefined]>([
  ['cat > n <<\'EOF\'\n$a `b`\nEOF', '$a `b`\n'],
  ['v=1; cat <<-EOF | tee n >/dev/null\n\t$v \\$w $other\n\tEOF', '1 $w …\n'],
  ['printf "%s=%d\\n" a 1 b 2 >> b.txt', 'bee\na=1\nb=2\n'],
  ['{ echo -n top; echo -e "\\tx"; cat b.txt; } > n && mv n b.txt', 'top\tx\nbee\n'],
  ['date >> b.txt', undefined],
  ['echo "$other" > b.txt', undefined],
  ['sed -i "s/\\(o\\)n/[&\\1]/; 2d" a.txt', '[ono]e\nthree\n'],
  ['sed -Ei "s#(t)(w|h)+#\\1#g" a.txt', 'one\nto\ntree\n'],
  ['sed -i "1i import x" b.txt', 'import x\nbee\n'],
  ['sed -i -e "/one/,/two/c\\\\" -e gone -e \'$a end\' a.txt', 'gone\nthree\nend\n'],
  ['sed -i "s/\\(e\\)\\1/x/" b.txt', undefined],
  ['sed -i "0,/o/s//0/" a.txt', '0ne\ntwo\nthree\n'],
  ['perl -pi -e \'s/e/$ENV{E}/\' b.txt', undefined],
  ['sed s/e/E/2 a.txt > n', undefined],
  ['perl -pi -e \'s#(t\\w)#<$1>#g\' a.txt', 'one\n<tw>o\n<th>ree\n'],
  ['perl -0pi -e "s/one\\ntwo/both/" a.txt', 'both\nthree\n'],
  ['grep -v two a.txt | head -n 1 > n', 'one\n'],
  ['git apply <<EOF\n--- a/b.txt\n+++ b/b.txt\n@@ -1 +1,2 @@\n bee\n+hive\nEOF', 'bee\nhive\n'],
  ['python - <<\'EOF\'\np = "a.txt"\ns = open(p).read()\ns = s.replace("""one\ntwo""", "1")\nopen(p, "w").write(s)\nEOF', '1\nthree\n'],
  ['python -c "p = Path(\'b.txt\'); p.write_text(p.read_text() + \'x\')"', 'bee\nx'],
  ['python -c "s = open(\'b.txt\').read(); s = re.sub(\'e\', \'\', s); open(\'b.txt\', \'w\').write(s)"', undefined],
  ['node -e "fs.writeFileSync(\'b.txt\', fs.readFileSync(\'b.txt\', \'utf8\').replace(\'e\', \'E\'))"', 'bEe\n'],
  ['(Get-Content b.txt) -replace \'E+\',\'ug\' | Set-Content b.txt', 'bug\n'],
  ['Get-Content b.txt | ForEach-Object { $_ -replace "b", "s" } | Set-Content b.txt', 'see\n'],
  ['Set-Content -Path n -Value @\'\nx $y\n\'@', 'x $y\n'],
])('%s', (command, after) => expect(files(command, place).map((effect) => effect.after)).toEqual([after])));

it('knows the version that npm would write', () => {
  expect(JSON.parse(files('npm version minor', place)[0].after ?? '')).toEqual({ version: '1.3.0', scripts });
});
