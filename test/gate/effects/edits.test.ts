import path from 'node:path';
import { expect, it } from 'vitest';
import type { Action } from '../../../src/gate/action';
import { changes, effects, files, git, project } from './tester';

const cells = [{ id: 'a', cell_type: 'code', source: ['x = 1\n', 'y = 2'] }, { id: 'b', cell_type: 'markdown', source: 'notes' }];
const place = project({ 'a.txt': 'a b a\n', 'dos.txt': 'one\r\ntwo\r\n', 'f.py': 'def f():\n    return 1\n\ndef g():\n    return 1\n', 'link.txt': '-> a.txt', 'n.ipynb': JSON.stringify({ cells }) });
const installing = project({ 'n.ipynb': JSON.stringify({ cells: [{ id: 'a', cell_type: 'code', source: '!pip install old' }] }) });
const envelope = (body: string): Action => ({ kind: 'patch', text: `*** Begin Patch\n${body}\n*** End Patch\n` });

it.each<[Action, object[]]>([
  [{ kind: 'write', path: 'new/n.txt', content: 'x' }, [{ op: 'create', path: 'new/n.txt', before: '', after: 'x' }]],
  [{ kind: 'write', path: 'a.txt', content: 'a b a\n' }, []],
  [{ kind: 'write', path: 'link.txt', content: 'x' }, [{ op: 'change', path: 'a.txt', link: 'link.txt' }]],
  [{ kind: 'write', path: '~/.zshrc', content: 'x' }, [{ path: path.join(place.home, '.zshrc') }]],
  [{ kind: 'edit', path: 'a.txt', edits: [{ old: 'a', new: '$&' }, { old: ' ', new: '_', all: true }] }, [{ before: 'a b a\n', after: '$&_b_a\n' }]],
  [{ kind: 'edit', path: 'a.txt', edits: [{ old: 'absent', new: 'x' }] }, [{ op: 'change', after: undefined }]],
  [{ kind: 'edit', path: 'dos.txt', edits: [{ old: 'one\ntwo', new: '1\n2' }] }, [{ after: '1\r\n2\r\n' }]],
  [{ kind: 'edit', path: 'n.txt', edits: [{ old: '', new: 'x' }] }, [{ op: 'create', after: 'x' }]],
  [{ kind: 'notebook', path: 'n.ipynb', cell: 'a', source: 'z = 3', mode: 'replace' }, [{ before: 'x = 1\ny = 2\n', after: 'z = 3\n' }]],
  [{ kind: 'notebook', path: 'n.ipynb', cell: 'cell-1', source: 'import x', mode: 'replace' }, [{ op: 'change', after: 'x = 1\ny = 2\n' }]],
  [{ kind: 'notebook', path: 'n.ipynb', source: 'import x', mode: 'insert' }, [{ after: 'import x\nx = 1\ny = 2\n' }]],
  [{ kind: 'notebook', path: 'n.ipynb', source: 'import x', mode: 'insert', cellType: 'markdown' }, [{ after: 'x = 1\ny = 2\n' }]],
  [{ kind: 'notebook', path: 'n.ipynb', cell: 'a', source: '', mode: 'delete' }, [{ after: '' }]],
  [{ kind: 'write', path: 'n.ipynb', content: '{"cells":[]}' }, [{ before: 'x = 1\ny = 2\n', after: '' }]],
  [{ kind: 'delete', path: 'link.txt' }, [{ op: 'delete', path: 'link.txt' }]],
  [{ kind: 'move', from: 'a.txt', to: 'b.txt' }, [{ op: 'create', path: 'b.txt', moved: 'a.txt', after: 'a b a\n' }, { op: 'delete', moved: 'b.txt' }]],
  [envelope('*** Update File: f.py\n@@ def g():\n-    return 1\n+    return 2'), [{ after: 'def f():\n    return 1\n\ndef g():\n    return 2\n' }]],
  [envelope('*** Update File: f.py\n@@\n-absent\n+x'), [{ path: 'f.py', after: undefined }]],
  [envelope('*** Add File: n.txt\n+x\n*** Delete File: a.txt'), [{ op: 'create', after: 'x\n' }, { op: 'delete', path: 'a.txt' }]],
  [envelope('*** Update File: a.txt\n*** Move to: b.txt\n-a b a\n+c'), [{ op: 'delete', moved: 'b.txt' }, { path: 'b.txt', after: 'c\n' }]],
  [{ kind: 'patch', text: '--- /dev/null\n+++ b/n.txt\n@@ -0,0 +1 @@\n+x\n--- a/a.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-a b a\n' }, [{ after: 'x\n' }, { op: 'delete' }]],
  [{ kind: 'patch', text: '--- a/a.txt\n+++ b/a.txt\n@@ -1,9 +1,9 @@\n-a b a\n+c\nstray\n' }, [{ path: 'a.txt', after: undefined }]],
  [{ kind: 'patch', text: 'diff --git a/a.txt b/b.txt\nsimilarity index 100%\nrename from a.txt\nrename to b.txt\n' }, [{ moved: 'a.txt' }, { moved: 'b.txt' }]],
])('%j', (action, expected) => expect(files(action, place)).toMatchObject(expected));

it('names a path by the worktree that holds it', () => {
  git(place, 'worktree', 'add', '../second');
  expect(changes('rm ../second/a.txt', place)).toBe('-a.txt');
});

it.each([
  ['!pip install -q old x', ['x']], ['%pip install x\n!conda install y', ['x', 'y']], ['# !pip install x\n!pip list\nprint("!pip install x")', []],
])('takes the cell %j to add %j', (source, names) => {
  const found = effects({ kind: 'notebook', path: 'n.ipynb', cell: 'a', source, mode: 'replace' }, installing);
  expect(found.filter(({ kind }) => kind !== 'file')).toMatchObject(names.map((name) => ({ kind: 'dependency', op: 'add', name })));
});
