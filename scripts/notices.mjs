// The licences of all that the build puts in dist/.
import fs from 'node:fs';
import path from 'node:path';
import { readJson, ROOT } from './run.mjs';

/** Code under the MIT licence that reaches us inside another package, without its licence file. These lines are from that file. */
const HOLDERS = {
  'ajv': '2015-2021 Evgeny Poberezkin',
  'ajv-formats': '2020 Evgeny Poberezkin',
  'content-type': '2015 Douglas Christopher Wilson',
  'tree-sitter-c-sharp': '2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi, and contributors.',
  'tree-sitter-cpp': '2014 Max Brunsfeld',
  'tree-sitter-css': '2018 Max Brunsfeld',
  'tree-sitter-go': '2014 Max Brunsfeld',
  'tree-sitter-java': '2017 Ayman Nadeem',
  'tree-sitter-javascript': '2014 Max Brunsfeld',
  'tree-sitter-php': '2017 Josh Vera, GitHub\nCopyright (c) 2019 Max Brunsfeld, Amaan Qureshi, Christian Frøystad, Caleb White',
  'tree-sitter-python': '2016 Max Brunsfeld',
  'tree-sitter-ruby': '2016 Rob Rix',
  'tree-sitter-rust': '2017 Maxim Sokolov',
  'tree-sitter-tsx': '2017 Max Brunsfeld',
  'tree-sitter-typescript': '2017 Max Brunsfeld',
};

/** Licence files below a package's top, for code that it has taken in. */
const DEEPER = { 'openai': ['src/internal/qs/LICENSE.md'], 'playwright-core': ['lib/utilsBundle.js.LICENSE'] };

const LICENCE_FILE = /^(licen[cs]e|copying|notice|copyrightnotice)\b/i;
const PACKAGE = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
/** How a package's own bundler marks what it inlined. */
const INLINED = /^\/\/#region .*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm;

const read = (file) => fs.readFileSync(file, 'utf8').replaceAll('\r\n', '\n').trim();
const mit = (holder) => read(path.join(ROOT, 'LICENSE')).replace(/^Copyright .*/m, `Copyright (c) ${holder}`);
const held = (name) => [`${name} (MIT)`, mit(HOLDERS[name])];

function noticeOf(folder) {
  const { name, version, license, author } = readJson(path.join(folder, 'package.json'));
  const files = [...fs.readdirSync(folder).filter((file) => LICENCE_FILE.test(file)), ...DEEPER[name] ?? []];
  if (files.length === 0 && !(license === 'MIT' && author)) throw new Error(`${name} is bundled, and has no licence file.`);
  return [`${name} ${version} (${license})`, files.map((file) => read(path.join(folder, file))).join('\n\n') || mit(author.name ?? author)];
}

/**
 * @param metafiles esbuild's, of each bundle
 * @param copied the files that were copied in whole
 */
export function thirdPartyNotices(metafiles, copied) {
  const inputs = metafiles.flatMap(({ outputs }) => Object.values(outputs)).flatMap((output) => Object.entries(output.inputs));
  const bundled = [...new Set(inputs.filter(([file, { bytesInOutput }]) => bytesInOutput > 0 && PACKAGE.test(file)).map(([file]) => file))];
  const inlined = new Set(bundled.filter((file) => fs.existsSync(file)).flatMap((file) => [...read(file).matchAll(INLINED)].map(([, name]) => name)));
  const grammars = copied.map((file) => path.basename(file, '.wasm')).filter((name) => name.startsWith('tree-sitter-'));
  const folders = new Set([...bundled, ...copied].map((file) => path.resolve(PACKAGE.exec(file.replaceAll('\\', '/'))[0])));
  const notices = new Map([
    ...[...folders].map(noticeOf),
    ...[...inlined, ...grammars].map((name) => (HOLDERS[name] ? held(name) : noticeOf(path.join(ROOT, 'node_modules', name)))),
  ].sort(([a], [b]) => a.localeCompare(b, 'en')));
  const rule = '='.repeat(80);
  return `${[
    'CodeDouble includes the software below, each under its own licence. sql.js holds SQLite, which is in the public domain.',
    [...notices.keys()].map((title) => `- ${title}`).join('\n'),
    ...[...notices].map(([title, text]) => `${rule}\n${title}\n${rule}\n\n${text}`),
  ].join('\n\n')}\n`;
}
