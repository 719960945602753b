import type * as vscode from 'vscode';

export function watchReactions(): vscode.Disposable[] {
  return [];
}
