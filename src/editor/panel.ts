import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { screenshotFolder } from '../monitor/faculties/evaluator/screenshots';
import { messageOf } from '../platform/files';
import { Home } from '../platform/home';
import type { Ready } from '../protocol';
import type { Controls } from './on-demand';
import { VIEW, type Window } from './window';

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

export function registerPanel(window: Window, controls: Controls, extension: vscode.Uri): vscode.Disposable {
  return vscode.window.registerWebviewViewProvider(VIEW, {
    resolveWebviewView(view) {
      const { webview } = view;
      const dist = vscode.Uri.joinPath(extension, 'dist');
      const screenshots = vscode.Uri.file(screenshotFolder(new Home()));
      // A hidden view is destroyed, and asks for the state when it comes back.
      const draw = (): void => void (view.visible && webview.postMessage(window.state));
      const listeners = vscode.Disposable.from(window.onChange(draw), webview.onDidReceiveMessage(async (message: unknown) => {
        try {
          if (message === ('ready' satisfies Ready)) draw();
          else await controls().obey(message);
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
