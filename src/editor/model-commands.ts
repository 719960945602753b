import * as vscode from 'vscode';
import { MODEL_USES, spendingLine } from '../../webview/wording';
import { Ledger } from '../models/ledger';
import { readModels } from '../models/settings';
import { adoptModel, budgetOf, changeModels, chooseModel, type Dialog, onRemoving, testModel } from '../monitor/model-setup';
import { Home } from '../platform/home';
import { type Answers, ModelRole, ModelUse } from '../protocol';
import { editorModels } from './language-models';
import { type Choice, pick, unlinked } from './pick';

const ROLES: Record<ModelRole, string> = { local: 'Reads your prompts and screens changes', judge: 'Decides what no exact check can' };

export const dialog: Dialog = {
  pick,
  editorModels,
  // A key is usually fetched from another window, which takes the focus.
  text: async (prompt, { value, secret } = {}) => vscode.window.showInputBox({ prompt, value, password: secret, ignoreFocusOut: true }),
  confirm: async ([first = '', ...rest]) =>
    await vscode.window.showInformationMessage(first, { modal: true, detail: rest.join('\n') }, 'Go Ahead') !== undefined,
  async progress<T>(title: string, work: (report: (progress: string) => void, signal: AbortSignal) => Promise<T>) {
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    return vscode.window.withProgress(options, (progress, token) => new Promise<T | undefined>((resolve, reject) => {
      const cancelled = new AbortController();
      token.onCancellationRequested(() => (resolve(undefined), cancelled.abort()));
      work((message) => progress.report({ message: unlinked(message) }), cancelled.signal).then(resolve, reject);
    }));
  },
};

/** The user waits for this, and the panel may be closed. */
function announce(result?: Answers['testModel']): void {
  if (result?.works === false) throw new Error(result.said);
  if (result) void vscode.window.showInformationMessage(unlinked(result.said));
}

function menu(home: Home): Choice<() => Promise<void>>[] {
  const view = new Ledger(home).view(readModels(home));
  const item = (label: string, description: string, value: () => Promise<void>) => ({ label, description, value });
  const setUp = ModelRole.options.map((role) => {
    const present = view.models.find((model) => model.role === role);
    return item(`${present ? 'Change' : 'Set up'} the ${role} model`, present?.name ?? ROLES[role], async () => {
      const model = await chooseModel(home, role, dialog);
      announce(model && await adoptModel(home, role, model, dialog));
    });
  });
  return view.models.length === 0 ? setUp : [
    ...setUp,
    ...view.models.map(({ role }) => item(`Test the ${role} model`, 'Sends nothing of yours', async () =>
      announce(await dialog.progress(`Testing the ${role} model`, () => testModel(home, role))))),
    ...ModelUse.options.filter((use) => use !== view.use).map((use) => item(`Switch to ${use}`, MODEL_USES[use], () => changeModels(home, { use }))),
    item('Set the daily budget', spendingLine(view), async () => {
      const given = await dialog.text('Tokens a day, for models that cost money or leave this machine', { value: String(view.budget) });
      if (given) await changeModels(home, { budget: budgetOf(given) });
    }),
    ...view.models.map(({ role }) => item(`Remove the ${role} model`, 'Forgets its key too', async () => {
      const consequence = onRemoving(home, role);
      if (consequence.length === 0 || await dialog.confirm(consequence)) await changeModels(home, { [role]: undefined });
    })),
  ];
}

export const modelCommands = {
  async models(): Promise<void> {
    await (await pick('Models are optional: they judge what no exact check can express', menu(new Home())))?.();
  },
};
