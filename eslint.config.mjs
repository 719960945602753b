import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

// Top to bottom. A folder imports only from those after it.
const LAYERS = ['editor', 'cli', 'monitor', 'agents', 'review', 'taste', 'intent', 'gate', 'models', 'store', 'platform'];

const noVscode = { regex: '^vscode$', message: 'Only src/editor and src/extension.ts import vscode.' };
const noGit = { regex: '^simple-git$', message: 'Git is run through src/platform/git.ts, which keeps a repository from starting programs.' };
const layerRules = LAYERS.map((layer, index) => ({
  files: [`src/${layer}/**`],
  rules: {
    'no-restricted-imports': ['error', {
      patterns: [
        { regex: `^(\\.\\./)+(${['extension', ...LAYERS.slice(0, index)].join('|')})(/|$)`, message: 'Imports run downward only.' },
        ...(layer === 'editor' ? [] : [noVscode]),
        ...(layer === 'platform' ? [] : [noGit]),
      ],
    }],
  },
}));

export default defineConfig(
  { ignores: ['dist', '.vscode-test', '.test-output'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{src,webview,bench}/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ['test/**/*.ts'], extends: [tseslint.configs.recommended], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  ...layerRules,
  {
    files: ['webview/**', 'src/protocol.ts', 'src/protocol/**', 'src/wording/**'],
    rules: {
      'no-restricted-imports': ['error', {
        patterns: [noVscode, { regex: `(^|/)(${LAYERS.join('|')})/`, message: 'The webview, the protocol and the wording depend on no layer.' }],
      }],
    },
  },
);
