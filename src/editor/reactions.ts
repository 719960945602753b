// What only an editor knows: which lines were on screen, and whether a save was of the user's own typing. The monitor draws the conclusions.
import * as vscode from 'vscode';
import { ask } from '../monitor/clients/client';
import { Home } from '../platform/home';
import { digest } from '../platform/text';
import type { Request } from '../protocol';
import type { ReactionsAnswers } from '../protocol/reactions';
import { usableFolders } from './folders';

/** Lines that pass by faster than this were not read. */
const DWELL_MS = 1500;
/** Long enough to finish a rewrite, or to redo what was undone. */
const QUIET_MS = 20_000;
const RELOAD_MS = 50;
/** The monitor follows no longer file. */
const MAX_LINES = 5000;
const MAX_RANGES = 200;

/** A monitor that is away misses a signal, which is no harm. */
function tell<Name extends keyof ReactionsAnswers>(name: Name, request: Request<Name>): void {
  ask(new Home(), name, request).catch(() => undefined);
}

function isOurs({ uri }: vscode.TextDocument): boolean {
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  return uri.scheme === 'file' && usableFolders().some((each) => each.index === folder?.index);
}

function tellViews(): void {
  for (const { document, visibleRanges } of vscode.window.state.focused ? vscode.window.visibleTextEditors : []) {
    if (!isOurs(document) || document.isDirty || document.lineCount > MAX_LINES) continue;
    const rows = visibleRanges.slice(0, MAX_RANGES).map(({ start, end }): [number, number] => [start.line, end.line]);
    tell('viewed', { file: document.uri.fsPath, version: digest(document.getText().replaceAll('\r\n', '\n')), rows });
  }
}

/** People change text where their cursor is. A formatter, a rename or a fix on saving changes it anywhere. */
function isByHand({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): boolean {
  const editor = vscode.window.activeTextEditor;
  const atCursor = ({ range, text }: vscode.TextDocumentContentChangeEvent): boolean =>
    editor?.document === document
    && editor.selections.some(({ start, end }) => end.line >= range.start.line && start.line < range.end.line + text.split('\n').length);
  return reason !== undefined || contentChanges.every(atCursor);
}

/** Runs `work` once `poke` has not been called for a while. */
function whenQuiet(ms: number, work: () => void): vscode.Disposable & { poke: () => void } {
  let timer: NodeJS.Timeout | undefined;
  return {
    poke: () => {
      clearTimeout(timer);
      timer = setTimeout(work, ms);
    },
    dispose: () => clearTimeout(timer),
  };
}

export function watchReactions(): vscode.Disposable[] {
  const { window, workspace } = vscode;
  const dwell = whenQuiet(DWELL_MS, tellViews);
  const quiet = whenQuiet(QUIET_MS, () => usableFolders().forEach(({ uri }) => tell('sweep', { folder: uri.fsPath })));
  const watcher = workspace.createFileSystemWatcher('**/*');
  const typedIn = new WeakSet<vscode.TextDocument>();
  dwell.poke();
  return [
    dwell,
    quiet,
    watcher,
    ...[watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete].map((on) => on(quiet.poke)),
    window.onDidChangeVisibleTextEditors(dwell.poke),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => isOurs(textEditor.document) && dwell.poke()),
    window.onDidChangeWindowState(dwell.poke),
    workspace.onDidChangeTextDocument((event) => {
      const { document, contentChanges } = event;
      if (contentChanges.length === 0 || !isOurs(document)) return;
      dwell.poke();
      quiet.poke();
      // A reload looks like the first edit of a clean file, until the file turns dirty a moment later.
      if (isByHand(event)) typedIn.add(document);
      if (!document.isDirty) setTimeout(() => document.isDirty || typedIn.delete(document), RELOAD_MS);
    }),
    workspace.onDidSaveTextDocument((document) => {
      if (!isOurs(document)) return;
      tell('saved', { file: document.uri.fsPath, byHand: typedIn.delete(document) });
      dwell.poke();
    }),
  ];
}
