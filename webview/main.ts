import { provideVSCodeDesignSystem, vsCodeButton, vsCodeProgressRing } from '@vscode/webview-ui-toolkit';
import { html, LitElement, nothing, type TemplateResult } from 'lit';
import type { Page, PanelState, Snapshot } from '../src/protocol';
import { iconButton, link, send } from './controls';
import { memoryPage, sessionPage } from './pages';
import { profilePart } from './profile';
import { evaluatorStyles } from './evaluator';
import { styles } from './styles';
import { tastePage } from './taste';

const PAGES: [Page, string][] = [['session', 'Session'], ['memory', 'Memory'], ['taste', 'Taste'], ['profile', 'Profile']];
const CLOCK_MS = 30_000;

function modeBanner({ mode, offBy }: Snapshot): unknown {
  const banner = (text: string, action?: TemplateResult): TemplateResult => html`<p class="banner">${text} ${action}</p>`;
  if (mode === 'off') return banner('CodeDouble is off.', link('Enforce', { do: 'toggleMode' }));
  if (offBy === 'file') return banner('A .codedouble.off file switches this folder off.', link('Delete it', { do: 'toggleFolder' }));
  if (offBy) return banner('This folder is switched off: nothing is recorded or sent back.', link('Switch on', { do: 'toggleFolder' }));
  return mode === 'shadow' ? banner('Shadow mode: the agent is told nothing.', link('Enforce', { do: 'toggleMode' })) : nothing;
}

function noticeOf({ notice, snapshot }: PanelState): unknown {
  return notice && html`<div class="notice ${notice.failed ? 'failed' : ''}">
    <p>${notice.text} ${notice.undoable && snapshot?.undo ? link('Undo', { do: 'change', change: { op: 'undo' } }) : nothing}</p>
    ${iconButton('close', 'Dismiss', { do: 'dismiss' })}
  </div>`;
}

class SessionPanel extends LitElement {
  static override styles = [styles, evaluatorStyles];
  static override properties = { state: { state: true } };
  declare state?: PanelState;

  override connectedCallback(): void {
    super.connectedCallback();
    window.addEventListener('message', ({ data }: MessageEvent<PanelState>) => (this.state = data));
    // Asking again keeps "5 min. ago" true.
    setInterval(() => send('ready'), CLOCK_MS);
    send('ready');
  }

  protected override render(): unknown {
    const { state } = this;
    if (!state) return nothing;
    const { page, snapshot, down, folder, folders } = state;
    const problems = down ? [`The monitor cannot be reached, so nothing may be checked. ${down}`] : snapshot?.problems ?? [];
    const proposed = snapshot?.taste?.proposals.length;
    return html`
      <nav aria-label="Pages">
        ${PAGES.map(([name, label]) => html`
          <button class="page" aria-current=${name === page ? 'page' : 'false'} @click=${() => send({ do: 'show', page: name })}>
            ${label}${name === 'taste' && proposed ? html` <span class="badge" title="Proposed habits">${proposed}</span>` : nothing}
          </button>`)}
        ${folder && folders > 1 ? link(`Folder: ${folder}`, { do: 'pickFolder' }) : nothing}
      </nav>
      <main>
        <div role="alert">${problems.map((problem) => html`<p class="banner problem">${problem}</p>`)}</div>
        ${snapshot ? [modeBanner(snapshot), { session: sessionPage, memory: memoryPage, taste: tastePage, profile: profilePart }[page](snapshot, state)] : nothing}
        ${snapshot || down ? nothing : html`<vscode-progress-ring></vscode-progress-ring>`}
      </main>
      <footer role="status">${noticeOf(state)}</footer>`;
  }
}

provideVSCodeDesignSystem().register(vsCodeButton(), vsCodeProgressRing());
customElements.define('session-panel', SessionPanel);
