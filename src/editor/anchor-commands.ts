import * as vscode from 'vscode';
import { type Offer, OFFERS } from '../../webview/offers';
import { force, origin, SCOPES } from '../../webview/wording';
import { type AnchorView, Change, Scope } from '../protocol';
import { pick } from './pick';
import type { Window } from './window';

function askForText(prompt: string, value?: string): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    prompt,
    value,
    placeHolder: "Don't use axios",
    ignoreFocusOut: true,
    validateInput: (text) => Change.safeParse({ op: 'edit', id: '', text }).error?.issues[0]?.message,
  });
}

/** Each takes as arguments what it would otherwise ask for, so that the panel and key bindings can call it. */
export function anchorCommands(window: Window) {
  async function choose(op: Offer, id: unknown): Promise<AnchorView | undefined> {
    const { anchors, memory } = await window.snapshot();
    const offered = [...new Map([...anchors, ...memory].map((anchor) => [anchor.id, anchor])).values()].filter(OFFERS[op]);
    if (typeof id === 'string') return offered.find((anchor) => anchor.id === id);
    return pick(offered.length > 0 ? `Anchor to ${op}` : `There is no anchor to ${op}`, offered.map((value) => ({
      value,
      label: value.statement,
      description: `${SCOPES[value.scope]} · ${force(value)} · ${origin(value.source)}`,
    })));
  }

  async function chooseScope(): Promise<Scope | undefined> {
    const { session } = await window.snapshot();
    const possible = { session: window.folder && session, project: window.folder, global: true };
    return pick('Where does it hold?', Scope.options.filter((scope) => possible[scope]).map((value) => ({ value, label: SCOPES[value] })));
  }

  const applying = (op: Exclude<Offer, 'edit'>) => async (id?: unknown) => {
    const anchor = await choose(op, id);
    if (anchor) await window.change({ op, id: anchor.id });
  };

  return {
    async add(givenText?: unknown, givenScope?: unknown) {
      const text = typeof givenText === 'string' ? givenText : await askForText('A rule, decision or todo, as you would say it to the agent');
      if (text === undefined) return;
      const scope = Scope.safeParse(givenScope).data ?? await chooseScope();
      if (scope) await window.change({ op: 'add', text, scope });
    },
    async edit(id?: unknown, givenText?: unknown) {
      const anchor = await choose('edit', id);
      if (!anchor) return;
      const text = typeof givenText === 'string' ? givenText : await askForText('What should it say?', anchor.statement);
      if (text !== undefined && text !== anchor.statement) await window.change({ op: 'edit', id: anchor.id, text });
    },
    remove: applying('remove'),
    pin: applying('pin'),
    unpin: applying('unpin'),
    promote: applying('promote'),
    demote: applying('demote'),
    confirm: applying('confirm'),
    undo: () => window.change({ op: 'undo' }),
  };
}
