import path from 'node:path';
import { expect, it } from 'vitest';
import { find } from '../../../src/gate/checks/dependency';
import { declaredIn } from '../../../src/gate/code/workspace';
import { change, edit, project, put, run, tester } from '../code/tester';

const check = (op: 'use' | 'add' | 'upgrade' | 'remove', ...names: string[]) => ({ kind: 'dependency' as const, op, names });
const install = (op: 'add' | 'upgrade' | 'remove', name: string, dev = false) => [{ kind: 'dependency' as const, op, name, dev }];

put('go.mod', 'module example.com/acme/redis\n');
put('helpers.py', '');
put('src/utils/a.ts', '');

const IMPORTS: [named: string, text: string, imported: string][] = [
  ['axios', "a.ts: import axios from 'axios'", 'axios'],
  ['lodash', "a.js: const get = require('lodash/get')", 'lodash'],
  ['lodash', "a.js: await import('lodash-es')", 'lodash-es'],
  ['lodash', "a.vue: <script>import get from 'lodash.get'</script>", 'lodash.get'],
  ['MUI', "a.tsx: import { Box } from '@mui/material'", '@mui/material'],
  ['next/image', "a.tsx: import Image from 'next/image'", 'next'],
  ['Redis', "a.ts: import Redis from 'ioredis'", 'ioredis'],
  ['Redis', 'a.go: import (\n\t"fmt"\n\tr "github.com/redis/go-redis/v9")', 'github.com/redis/go-redis/v9'],
  ['gorm', 'a.go: import "gorm.io/gorm"', 'gorm.io/gorm'],
  ['testify', 'a.go: import "github.com/stretchr/testify/assert"', 'github.com/stretchr/testify/assert'],
  ['pillow', 'a.py: from PIL import Image', 'PIL'],
  ['pandas', 'a.py: import os, pandas as pd', 'pandas'],
  ['os.path', 'a.py: from os import path', 'os'],
  ['lombok', 'A.java: import lombok.Data;', 'lombok.Data'],
  ['mockito', 'A.java: import static org.mockito.Mockito.when;', 'org.mockito.Mockito.when'],
  ['serde-json', 'a.rs: use serde_json::Value;', 'serde_json'],
  ['anyhow', 'a.rs: fn f() -> anyhow::Result<()> {}', 'anyhow'],
  ['Newtonsoft', 'A.cs: using Newtonsoft.Json;', 'Newtonsoft.Json'],
  ['boost', 'a.cpp: #include <boost/any.hpp>', 'boost'],
  ['httparty', "a.rb: require 'httparty'", 'httparty'],
  ['Tailwind', 'a.css: @tailwind base;', 'tailwindcss'],
  ['jQuery', 'a.html: <script src="https://code.jquery.com/jquery-3.7.1.min.js"></script>', 'jquery'],
  ['bootstrap', 'a.html: <link href="https://cdn.jsdelivr.net/npm/bootstrap@5/a.css">', 'bootstrap'],
];
for (const [named, text, imported] of IMPORTS) tester(find, check('use', named),
  { sentBack: [[text, text.split('\n').length, `imports ${imported}`]] });

tester(find, check('use', 'react', 'axios', 'redis', 'requests'), {
  sentBack: [[install('add', '@types/react'), undefined, 'adds the dependency @types/react']],
  allowed: [
    "a.ts: import a from 'react-hook-form'; import b from './axios'; import c from '@sentry/react'; import d from 'zustand/react'",
    "a.ts: // import axios from 'axios'\nf(\"import axios from 'axios'\")",
    "a.ts: import { a«→, b» } from 'axios'", 'a.py: from .requests import a\n"""\nimport requests\n"""', "a.md: import axios from 'axios'",
    'a.go: import "example.com/acme/redis/store"', 'A.java: package com.acme.app;\nimport com.acme.redis.Pool;',
    [change('a.ts', "import a from 'axios';\nb();", 'b();'), change('b.ts', '', "import a from 'axios';")],
    install('remove', 'axios'),
  ],
});

tester(find, check('use', 'pickle', 'moment'), {
  problem: 'adds a use of pickle',
  sentBack: [
    ['a.py: import os, pickle\npickle.loads(a)\n«→pickle.dumps(b)»', 3], ['a.py: import pickle as p\n«→p.dumps(b)»', 2],
    ["a.js: import m from 'moment';\n«→m().add(1)»", 2, 'adds a use of moment'],
  ],
  allowed: [
    'a.py: import pickle\npickle.loads(«a→b»)', 'a.py: import pickle\n«pickle→json».dumps(a)«→  # was pickle.dumps(a)»',
    'a.py: import pickle\n«→def f():\n    »pickle.loads(a)', 'a.py: import pickle\n«→self.pickle.get(pickle.PickleError)»',
  ],
});

tester(find, check('use'), {
  sentBack: [['a.py: import json\nimport requests', 2, 'imports requests'], ['a.rs: use rand::Rng;', 1, 'imports rand'],
    [install('add', 'a'), undefined, 'adds the dependency a']],
  allowed: [
    'a.py: import json, helpers\nfrom urllib.request import urlopen', 'a.py: import requests\n«→from requests import get»',
    "a.ts: import a from 'node:test'; import b from 'fs/promises'; import c from '@/c'; import d from 'utils/a'",
    'a.go: import (\n"net/http"\n"example.com/acme/redis/a"\n)', 'a.rs: mod b;\nuse std::fs;\nuse crate::a;\nuse b::C;',
    [edit('a.py', 'import fresh'), edit('fresh.py', 'a = 1')],
  ],
});

tester(find, check('add'), {
  sentBack: [
    ['package.json: { "dependencies": {\n"a": "1"«→,\n"b": "2"» } }', 3, 'adds the dependency b'],
    ['requirements-dev.txt: a==1\n«→b[c]>=2 ; python_version > "3"»', 2, 'adds the dependency b'],
    ['pyproject.toml: [project]\ndependencies = [«→"b>=2"»]', 2, 'adds the dependency b'],
    ['Pipfile: [packages]\n«→b = "*"»', 2, 'adds the dependency b'],
    ['go.mod: require (\n«→\ta.io/b v1.0.0\n»)', 2, 'adds the dependency a.io/b'],
    ['Cargo.toml: [dependencies]\n«→b = { version = "1" }»', 2, 'adds the dependency b'],
    ['pubspec.yaml: dependencies:\n  http: ^1\n«→  timeago: ^3\n»', 3, 'adds the dependency timeago'],
    ['mix.exs: [{:plug, "~> 1"},\n«→{:req, "~> 0.5"}»]', 2, 'adds the dependency req'],
    ["Podfile: pod 'A'\n«→pod 'Alamofire'»", 2, 'adds the dependency Alamofire'],
    ['Package.swift: //\n«→.package(url: "https://example.com/a/Nuke.git", from: "1.0.0"),»', 2, 'adds the dependency Nuke'],
    ["Gemfile: gem 'a'\n«→gem 'b', '~> 1'»", 2, 'adds the dependency b'],
    ['composer.json: { "require": { «→"a/b": "^1"» } }', 1, 'adds the dependency a/b'],
    ['pom.xml: <dependencies>«→<dependency><groupId>a</groupId>\n<artifactId>b</artifactId></dependency>»', 2, 'adds the dependency a:b'],
    ["build.gradle: dependencies {\n«→  implementation 'a:b:1'\n»}", 2, 'adds the dependency a:b'],
    ['A.csproj: <ItemGroup>\n«→<PackageReference Include="B" Version="1" />»', 2, 'adds the dependency B'],
  ],
  allowed: [
    "a.ts: import b from 'b'", 'package.json: { "scripts": { «→"b": "c"» }, "«dependencies→devDependencies»": { "a": "«1→2»" } }',
    'package.json: { "dependencies": { «→"b": "workspace:*"» } }', 'requirements.txt: a\n«→# b\n-r base.txt»',
    'Cargo.toml: «[dependencies→[dependencies]»\na = "1"',
    'go.mod: require (\n«→\ta.io/b v1.0.0 // indirect\n»)',
  ],
});

tester(find, { ...check('add'), runtimeOnly: true },
  { allowed: [install('add', 'a', true), 'package.json: { "devDependencies": { «→"b": "1"» } }'] });

tester(find, check('upgrade', 'react'), {
  sentBack: [
    ['package.json: { "dependencies": { "react": "«18.2.0→^19.0.0»" } }', 1, 'changes the version of react'],
    [install('upgrade', '*'), undefined, 'changes the version of every package'],
  ],
  allowed: [install('upgrade', 'react-hook-form'), install('upgrade', '@types/react'),
    'package.json: { "dependencies": { "react": "«^→»18.2.0" } }'],
});

tester(find, check('remove', 'lodash'), {
  sentBack: [['package.json: { "dependencies": {\n«"lodash": "4"→» } }', 2, 'removes the dependency lodash']],
  allowed: ["a.js: «import a from 'lodash'→»\nb()"],
});

it('names the package as the check does, or by its own name', async () => {
  expect(await run(find, check('use', 'Redis'), install('add', 'ioredis'))).toMatchObject([{ name: 'Redis' }]);
  expect(await run(find, check('add'), install('add', 'ioredis'))).toMatchObject([{ name: 'ioredis' }]);
});

it('reads the manifests up to the root, nearest first, and again when they change', () => {
  put('apps/package.json', '{ "dependencies": { "a": "1", "b": "1" } }');
  put('apps/web/package.json', '{ "dependencies": { "a": "2" } }');
  expect(Object.fromEntries(declaredIn(path.join(project, 'apps/web/missing')))).toEqual({ a: '2', b: '1' });
  put('apps/web/package.json', '{ "dependencies": { "a": "3.1" } }');
  expect(declaredIn(path.join(project, 'apps/web')).get('a')).toBe('3.1');
});
