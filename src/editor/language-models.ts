// The editor's own models, asked on the monitor's behalf.
import * as vscode from 'vscode';
import { MAX_REPLY_BYTES } from '../models/provider';
import { codeOf, messageOf } from '../platform/files';
import type { Relayed, RelayedReply } from '../protocol';

/** Some forks lack the API, or have it throw. */
export async function editorModels(selector?: vscode.LanguageModelChatSelector): Promise<vscode.LanguageModelChat[]> {
  try {
    return await vscode.lm.selectChatModels(selector);
  } catch {
    return [];
  }
}

const FAILURES: Record<string, 'absent' | 'refused'> = { NotFound: 'absent', NoPermissions: 'refused', Blocked: 'refused' };

export async function askEditorModel({ vendor, model: id, instructions, data }: Relayed, signal: AbortSignal): Promise<RelayedReply> {
  const [model] = await editorModels({ vendor, id });
  if (!model || signal.aborted) return { failed: 'absent' };
  const call = new vscode.CancellationTokenSource();
  signal.addEventListener('abort', () => call.cancel());
  try {
    // The API has no system role.
    const messages = [instructions, data].map((text) => vscode.LanguageModelChatMessage.User(text));
    const response = await model.sendRequest(messages, { justification: 'To read your rules, and judge changes against them.' }, call.token);
    let text = '';
    for await (const part of response.text) {
      if ((text += part).length <= MAX_REPLY_BYTES) continue;
      call.cancel();
      return { failed: 'too-long' };
    }
    return { text };
  } catch (error) {
    return { failed: FAILURES[codeOf(error) ?? ''] ?? 'other', cause: messageOf(error) };
  } finally {
    call.dispose();
  }
}
