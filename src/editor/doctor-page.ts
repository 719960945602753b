import * as vscode from 'vscode';

const PAGE = vscode.Uri.from({ scheme: 'codedouble', path: '/CodeDouble Doctor.md' });

/** The last diagnosis, as a page that is on no disk. */
export class DoctorPage implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(PAGE.scheme, this);
  private markdown = 'Run **CodeDouble: Doctor** for a new diagnosis.';

  provideTextDocumentContent(): string {
    return this.markdown;
  }

  async show(markdown: string): Promise<void> {
    this.markdown = markdown;
    this.changed.fire(PAGE);
    // The preview is an extension, which the user may have disabled.
    await vscode.commands.executeCommand('markdown.showPreview', PAGE).then(undefined, () => vscode.window.showTextDocument(PAGE));
  }

  dispose(): void {
    this.registration.dispose();
    this.changed.dispose();
  }
}
