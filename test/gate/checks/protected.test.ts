import { find } from '../../../src/gate/checks/protected';
import { checkTester, project } from '../effects/tester';

const place = project({
  'db/schema.sql': 'a\n', 'db/m/1.sql': '', 'src/a.ts': 'a\n', 'src/mine.ts': '', 'tests/t.py': '', 'alias.sql': '-> db/schema.sql', 'package.json': '{}',
  'package-lock.json': '{}', 'web/package.json': '{}', 'build/make.ts': '',
}, { 'tests/__pycache__/t.pyc': '', 'dist/a.js': '', 'node_modules/x/index.js': '' });
const under = checkTester(find, place);
const ops = ['create', 'change', 'delete', 'move'] as ('create' | 'change' | 'delete' | 'move')[];

under({ kind: 'protected', paths: ['db/schema.sql'], ops }, {
  sentBack: [
    ['echo x >> db/schema.sql', { problem: 'changes db/schema.sql', path: 'db/schema.sql', redo: 'Leave db/schema.sql as it is, and make the change elsewhere.' }],
    ['echo x > alias.sql', { problem: 'changes db/schema.sql through the link alias.sql' }],
    ['rm -rf db', { problem: 'deletes db/schema.sql' }],
    ['mv db sql', { problem: 'moves db/schema.sql to sql/schema.sql', path: 'db/schema.sql' }],
  ],
  allowed: ['cp db/schema.sql db/schema.sql.new', 'rm alias.sql', 'sqlite3 x.db < db/schema.sql', { kind: 'write', path: 'db/schema.sql', content: 'a\n' }],
});
under({ kind: 'protected', paths: ['alias.sql'], ops }, { sentBack: [['echo > db/schema.sql', { path: 'db/schema.sql' }]], allowed: ['rm db/m/1.sql'] });
under({ kind: 'protected', paths: ['node_modules/x'], ops }, {
  sentBack: [['rm -rf node_modules', { problem: 'deletes node_modules, which holds node_modules/x', path: 'node_modules/x' }]],
  allowed: ['rm -rf dist'],
});
under({ kind: 'protected', paths: [':tests'], ops }, { sentBack: [['touch tests/u.py', { problem: 'creates tests/u.py' }]], allowed: ['rm -r tests/__pycache__'] });
under({ kind: 'protected', paths: ['**'], ops: ['create'] }, {
  sentBack: [['cp src/a.ts src/b.ts', { problem: 'creates src/b.ts', redo: 'Put this in a file that already exists, or leave it out.' }]],
  allowed: ['git mv src/a.ts src/b.ts', 'echo > /tmp/x', 'echo > dist/b.js', 'make > run.log', 'mkdir empty', 'cd web && pnpm add x', 'echo > ~/.claude/plans/p.md'],
});
under({ kind: 'protected', paths: ['**'], ops: ['delete'] }, {
  sentBack: [['rm src/a.ts', { redo: 'Keep src/a.ts.' }], ['mv src/a.ts /tmp', { path: 'src/a.ts' }], ['rm -r build', { path: 'build/make.ts' }],
    ['cp src/a.ts /tmp/a.ts && rm src/a.ts', { problem: 'deletes src/a.ts' }]],
  allowed: ['rm src/mine.ts', 'mv src/a.ts src/b.ts', 'rm -rf dist node_modules', 'rm -f absent',
    'cp src/a.ts src/b.ts && rm src/a.ts', 'cp -r db sql && rm -r db', 'Copy-Item src/a.ts src/b.ts; Remove-Item src/a.ts'],
}, { created: new Set(['src/mine.ts']) });
under({ kind: 'protected', paths: ['**'], ops: ['move'] }, {
  sentBack: [['mv src/a.ts src/b.ts', { problem: 'moves src/a.ts to src/b.ts' }]],
  allowed: ['rm src/a.ts', 'jq . package.json > p && mv p package.json'],
});
under({ kind: 'protected', paths: ['db/m'], ops: ['change', 'delete'] }, {
  sentBack: [['mv db/m/1.sql db/m/2.sql', { path: 'db/m/1.sql' }]],
  allowed: ['echo > db/m/2.sql'],
});
under({ kind: 'protected', paths: [':lockfiles'], ops, byHand: true }, {
  sentBack: [['echo > package-lock.json', { redo: 'Change what package-lock.json is made from, and run the tool that makes it.' }]],
  allowed: ['npm i zod'],
});
under({ kind: 'protected', paths: ['package.json'], ops }, { sentBack: [['npm i zod', { problem: 'changes package.json' }]], allowed: ['npm install'] });

const TEXT = 'import a from "./a";\none();\ntwo();\nthree();\nfour();\n';
const copied = checkTester(find, project({ 'a.ts': TEXT, 'b.ts': 'b\n', 'c.ts': 'c\n', 'db/d.sql': 'd\n' }, {
  'lib/moved.ts': TEXT.replace('./a', '../a'), 'lib/b.ts': 'another\n', 'c.tmp': 'c\n', 'lib/d.sql': 'd\n',
}));
const earlier = { created: new Set(['lib/moved.ts', 'lib/b.ts', 'c.tmp', 'lib/d.sql']) };
copied({ kind: 'protected', paths: ['**'], ops: ['delete'] }, {
  sentBack: [['rm b.ts', { path: 'b.ts' }], ['rm c.ts', { path: 'c.ts' }], ['rm a.ts lib/moved.ts', { path: 'a.ts' }]],
  allowed: ['rm a.ts', 'rm -r db'],
}, earlier);
copied({ kind: 'protected', paths: ['db'], ops: ['delete'] }, { sentBack: [['rm db/d.sql', { path: 'db/d.sql' }]], allowed: [] }, earlier);
