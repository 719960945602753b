import { randomUUID } from 'node:crypto';
import path from 'node:path';
import * as vscode from 'vscode';
import { screenshotFolder } from '../monitor/faculties/evaluator/screenshots';
import { messageOf, statOf } from '../platform/files';
import { Home } from '../platform/home';
import { PanelMessage } from '../protocol';
import type { Commands } from './commands';
import { VIEW } from './view-commands';
import type { Window } from './window';

/** The toolkit takes the nonce for its own style element from `csp-nonce`. */
function pageFor(script: vscode.Uri, screenshots: vscode.Uri, ownFiles: string): string {
  const nonce = randomUUID();
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; img-src ${ownFiles}">
  <meta name="screenshots" content="${screenshots.toString()}">
  <meta property="csp-nonce" content="${nonce}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>This session</title>
  <style nonce="${nonce}">body { margin: 0; padding: 0; }</style>
</head>
<body><session-panel></session-panel><script nonce="${nonce}" src="${script.toString()}"></script></body>
</html>`;
}

async function open(worktree: string, file: string, line = 1): Promise<void> {
  const target = path.resolve(worktree, file);
  if (!statOf(target)?.isFile()) throw new Error(`${file} does not exist.`);
  const at = new vscode.Position(Math.max(line - 1, 0), 0);
  await vscode.window.showTextDocument(vscode.Uri.file(target), { selection: new vscode.Range(at, at) });
}

export function registerPanel(window: Window, commands: Commands, extension: vscode.Uri): vscode.Disposable {
  async function obey(message: PanelMessage, draw: () => void): Promise<void> {
    switch (message.do) {
      case 'ready': return draw();
      case 'dismiss': return window.tell(undefined);
      case 'show': return window.showPage(message.page);
      case 'change': return window.change(message.change);
      case 'taste': return window.settleTaste(message.step);
      case 'step': return window.step(message.of, message.step);
      case 'connect': return commands.connect(message.agent);
      case 'edit': return commands.edit(message.id);
      case 'open': return open((await window.snapshot()).worktree, message.file, message.line);
      default: return commands[message.do]();
    }
  }

  return vscode.window.registerWebviewViewProvider(VIEW, {
    resolveWebviewView(view) {
      const { webview } = view;
      const dist = vscode.Uri.joinPath(extension, 'dist');
      const screenshots = vscode.Uri.file(screenshotFolder(new Home()));
      // A hidden view is destroyed, and asks for the state when it comes back.
      const draw = (): void => void (view.visible && webview.postMessage(window.state));
      const listeners = vscode.Disposable.from(window.onChange(draw), webview.onDidReceiveMessage(async (message: unknown) => {
        try {
          await obey(PanelMessage.parse(message), draw);
        } catch (error) {
          window.tell({ text: messageOf(error), failed: true });
        }
      }));
      view.onDidDispose(() => void listeners.dispose());
      webview.options = { enableScripts: true, localResourceRoots: [dist, screenshots] };
      webview.html = pageFor(webview.asWebviewUri(vscode.Uri.joinPath(dist, 'webview.js')), webview.asWebviewUri(screenshots), webview.cspSource);
    },
  });
}
