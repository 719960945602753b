import * as vscode from 'vscode';
import { oneLine } from '../platform/text';

export type Choice<T> = vscode.QuickPickItem & { value: T };

/** A quick pick would draw `$(name)` in the user's text as an icon. */
const literal = (text: string): string => oneLine(text).replace(/\$\([a-z0-9~-]+\)/gi, '\\$&');

export async function pick<T>(placeHolder: string, choices: Choice<T>[]): Promise<T | undefined> {
  const items = choices.map((choice) => ({ ...choice, label: literal(choice.label) }));
  return (await vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true }))?.value;
}

/** A toast would draw [text](target) as a link, and its message may quote an anchor or a server. */
export const unlinked = (text: string): string => text.replaceAll('](', '] (');
