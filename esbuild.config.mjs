import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const require = createRequire(import.meta.url);
const outdir = process.argv[2] ?? 'dist';
const GRAMMARS = ['typescript', 'tsx', 'javascript', 'python', 'go', 'rust', 'java', 'c-sharp', 'cpp', 'ruby', 'php', 'css'];
const common = { outdir, bundle: true, minify: true, logLevel: 'warning' };
// playwright-core finds its own files by their paths, so it is not bundled. These are all that it needs to drive an installed browser.
const playwright = path.dirname(require.resolve('playwright-core'));
const PLAYWRIGHT_CODE = ['index.js', 'lib/bootstrap.js', 'lib/coreBundle.js', 'lib/utilsBundle.js'];
const PLAYWRIGHT_DATA = ['package.json', 'browsers.json', 'LICENSE', 'NOTICE', 'ThirdPartyNotices.txt', 'lib/utilsBundle.js.LICENSE'];

await Promise.all([
  build({
    ...common,
    entryPoints: {
      cli: 'src/cli/main.ts',
      mcp: 'src/cli/mcp-server.ts',
      monitor: 'src/monitor/main.ts',
      hook: 'src/monitor/hook-fallback.ts',
      extension: 'src/extension.ts',
      commands: 'src/editor/commands/index.ts',
      browser: 'src/review/evaluator/browser/main.ts',
      uninstall: 'src/editor/uninstall.ts',
    },
    platform: 'node',
    target: 'node20',
    external: ['vscode', './playwright'],
    // jsonc-parser's main build cannot be bundled, and web-tree-sitter's ESM build cannot start inside CommonJS.
    mainFields: ['module', 'main'],
    alias: { 'web-tree-sitter': require.resolve('web-tree-sitter'), 'playwright-core': './playwright' },
    loader: { '.jsonl': 'text' },
    define: { BUNDLED: 'true' },
  }),
  build({ ...common, entryPoints: { webview: 'webview/main.ts' }, platform: 'browser', target: 'es2022' }),
  build({
    ...common, bundle: false, outdir: path.join(outdir, 'playwright'), platform: 'node', target: 'node20',
    entryPoints: PLAYWRIGHT_CODE.map((name) => path.join(playwright, name)),
  }),
]);
for (const name of PLAYWRIGHT_DATA) fs.copyFileSync(path.join(playwright, name), path.join(outdir, 'playwright', name));

const grammarFolder = path.dirname(require.resolve('@vscode/tree-sitter-wasm'));
const wasm = [
  require.resolve('sql.js/dist/sql-wasm.wasm'),
  require.resolve('web-tree-sitter/web-tree-sitter.wasm'),
  ...GRAMMARS.map((name) => path.join(grammarFolder, `tree-sitter-${name}.wasm`)),
];
fs.mkdirSync(path.join(outdir, 'wasm'), { recursive: true });
for (const file of wasm) fs.writeFileSync(path.join(outdir, 'wasm', `${path.basename(file)}.gz`), gzipSync(fs.readFileSync(file)));
fs.chmodSync(path.join(outdir, 'cli.js'), 0o755);
// The runtime is copied out of this folder, and must stay CommonJS wherever it lands.
fs.writeFileSync(path.join(outdir, 'package.json'), '{ "type": "commonjs" }\n');
