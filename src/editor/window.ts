import os from 'node:os';
import * as vscode from 'vscode';
import { ask } from '../monitor/clients/client';
import { Link } from '../monitor/clients/link';
import { Home } from '../platform/home';
import type { Answers, Change, Page, PanelMessage, PanelState, Request, Snapshot, TasteStep } from '../protocol';
import { preferredFolder, usableFolders } from './folders';
import { askEditorModel } from './language-models';
import { pair, type Pairing } from './pairing';

const NOTICE_MS = 15_000;
/** For work that the user can cancel. */
const LONG_WORK_MS = 10 * 60_000;
export const VIEW = 'codedouble.session';

/** All that one window knows. The panel, the status bar and the commands hold nothing of their own. */
export class Window {
  private readonly changed = new vscode.EventEmitter<PanelState>();
  readonly onChange = this.changed.event;
  private readonly link: Link;
  private readonly listeners: vscode.Disposable[];
  private shown: Pick<PanelState, 'page' | 'snapshot' | 'down' | 'erased' | 'notice'> = { page: 'session' };
  private pairing: Pairing = {};
  private fading?: NodeJS.Timeout;
  private firstAnswer = (): void => {};
  private readonly answered = new Promise<void>((resolve) => (this.firstAnswer = resolve));
  folder = preferredFolder();

  constructor(store: string) {
    this.link = new Link({
      store,
      folder: this.path,
      onSnapshot: (snapshot) => this.receive(snapshot),
      onDown: (down, erased) => this.update({ down, ...erased && { erased, snapshot: undefined } }),
      askModel: askEditorModel,
    });
    const follow = (): void => this.showFolder(preferredFolder(this.folder));
    this.listeners = [
      this.changed,
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && follow()),
      vscode.workspace.onDidChangeWorkspaceFolders(follow),
      vscode.workspace.onDidGrantWorkspaceTrust(follow),
    ];
  }

  get state(): PanelState {
    return { ...this.shown, folder: this.folder?.name, folders: usableFolders().length, trusted: vscode.workspace.isTrusted };
  }

  /** Waits for the first one, since a command may be what activated us. */
  async snapshot(): Promise<Snapshot> {
    await this.answered;
    const { snapshot, down, erased } = this.shown;
    if (erased) return this.ask('snapshot', { folder: this.path });
    if (!snapshot) throw new Error(`The monitor cannot be reached. ${down}`);
    return snapshot;
  }

  async ask<Name extends keyof Answers>(name: Name, request: Request<Name>, cancel?: AbortSignal): Promise<Answers[Name]> {
    await this.answered;
    return this.link.ask(name, request, cancel && LONG_WORK_MS, cancel);
  }

  /** Ends the wait after `stop`. A monitor that cannot start shows in the panel. */
  async wake(): Promise<void> {
    await this.ask('refresh', {}).catch(() => undefined);
  }

  async change(change: Change): Promise<void> {
    await this.answered;
    this.tell({ text: await this.link.change(change), undoable: change.op !== 'undo' });
  }

  async settleTaste(step: TasteStep): Promise<void> {
    this.tell({ text: (await this.ask('settleTaste', { folder: this.path, step })).done, undoable: step.op === 'confirm' });
  }

  async step(of: Extract<PanelMessage, { do: 'step' }>['of'], step: unknown): Promise<void> {
    const { session } = await this.snapshot();
    this.tell({ text: (await this.ask(`${of}Step`, { folder: this.path, session, step } as never)).done });
  }

  /** A failure stays until it is dismissed or replaced. */
  tell(notice: PanelState['notice']): void {
    clearTimeout(this.fading);
    if (notice && !notice.failed) this.fading = setTimeout(() => this.tell(undefined), NOTICE_MS);
    this.update({ notice });
  }

  showPage(page: Page): void {
    this.update({ page });
    // Reactions since the last event are taken in, and come with the next snapshot. The link reports a monitor that is down.
    if (page === 'taste') ask(new Home(), 'taste', { folder: this.path }).catch(() => undefined);
  }

  /** Wherever the user has put the view. */
  async reveal(page: Page): Promise<void> {
    this.showPage(page);
    await vscode.commands.executeCommand(`${VIEW}.focus`);
  }

  showSession(session: string): void {
    this.watch({ session, pickedAt: Date.now() });
  }

  showFolder(folder: vscode.WorkspaceFolder | undefined): void {
    const before = this.path;
    this.folder = folder;
    if (this.path !== before) this.watch({});
    this.update({});
  }

  async dispose(): Promise<void> {
    clearTimeout(this.fading);
    for (const listener of this.listeners) listener.dispose();
    await this.link.dispose();
  }

  /** Without a folder, the home folder still gives the mode, the agents and global memory. */
  get path(): string {
    return this.folder?.uri.fsPath ?? os.homedir();
  }

  /** For what cannot be done without one. */
  requireFolder(): string {
    if (!this.folder) throw new Error('Open and trust a folder first.');
    return this.path;
  }

  private watch(pairing: Pairing): void {
    this.pairing = pairing;
    this.link.watch(this.path, pairing.session);
  }

  private receive(snapshot: Snapshot): void {
    const pairing = pair(this.pairing, snapshot.sessions, Date.now());
    if (pairing !== this.pairing) this.watch(pairing);
    this.update({ snapshot, down: undefined, erased: false });
  }

  private update(part: Partial<typeof this.shown>): void {
    this.shown = { ...this.shown, ...part };
    if (this.shown.snapshot ?? this.shown.down) this.firstAnswer();
    this.changed.fire(this.state);
  }
}
