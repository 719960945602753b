import { provideVSCodeDesignSystem, vsCodeTextField } from '@vscode/webview-ui-toolkit';
import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { PanelMessage, ProfileItem, ProfileStep, Snapshot, Stage } from '../src/protocol';
import { button, link, section, send } from './controls';
import { evidenceOf, repeatsLine, standingLine, switchLine } from '../src/wording/profile';

provideVSCodeDesignSystem().register(vsCodeTextField());

const STAGES: [Stage, string][] = [['established', 'Established'], ['emerging', 'Emerging'], ['candidate', 'Candidates']];

const stepping = (step: ProfileStep): PanelMessage => ({ do: 'step', of: 'profile', step });

function field(label: string, placeholder: string, stepOf: (text: string) => ProfileStep): TemplateResult {
  const submit = ({ key, isComposing, currentTarget }: KeyboardEvent): void => {
    const input = currentTarget as HTMLInputElement;
    if (key !== 'Enter' || isComposing || !input.value.trim()) return;
    send(stepping(stepOf(input.value)));
    input.value = '';
  };
  return html`<div class="welcome"><vscode-text-field maxlength="500" placeholder=${placeholder} @keydown=${submit}>
    <span class="meta">${label}</span>
  </vscode-text-field></div>`;
}

function itemCard(item: ProfileItem): TemplateResult {
  const { id, statement, pinned, told } = item;
  const evidence = evidenceOf(item);
  return html`<article class="card ${told ? 'habit' : 'quiet'}" aria-label=${statement}>
    <h3>${statement}</h3>
    <p class="meta line"><span>${standingLine(item)}</span><code>${id}</code></p>
    <dl><dt>Evidence</dt>
      ${evidence.length > 0 ? evidence.map(({ what, when }) => html`<dd><p>${what}</p><p class="meta">${when}</p></dd>`) : html`<dd>None that is recent</dd>`}
    </dl>
    <div class="actions">
      ${button(pinned ? 'Unpin' : 'Pin', stepping({ op: pinned ? 'unpin' : 'pin', id }), 'secondary', 'A pinned item counts at any stage')}
      ${button('Forget', stepping({ op: 'forget', id }), 'secondary', 'Stop it, and never learn it again')}
    </div>
    <details><summary>Correct or purge</summary>
      ${field('Correct it to', 'Your words, then Enter', (text) => ({ op: 'correct', id, text }))}
      <p class="meta">${link('Purge', stepping({ op: 'purge', id }))} erases its words from every file, for good.</p>
    </details>
  </article>`;
}

export function profilePart({ profile }: Snapshot): unknown {
  if (!profile) return nothing;
  const { applied, paused, items, report } = profile;
  const stage = ([name, title]: [Stage, string]): unknown => {
    const some = items.filter((item) => item.stage === name);
    return some.length > 0 ? section(title, repeat(some, ({ id }) => id, itemCard)) : nothing;
  };
  return html`
    <div>
      <p>${switchLine(profile)}</p>
      <div class="actions">
        ${button(applied ? 'Stop applying' : 'Apply', stepping({ op: 'apply', on: !applied }), applied ? 'secondary' : 'primary', 'Whether agents are told of it')}
        ${link(paused ? 'Resume' : 'Pause', stepping({ op: paused ? 'resume' : 'pause' }))}
      </div>
    </div>
    ${items.length > 0 ? STAGES.map(stage)
      : html`<p class="meta">Nothing yet. Say <q>shorter please</q> or <q>ask before big changes</q> to your agent. Three sessions establish it.</p>`}
    ${field('Remember how you like answers', 'End each report with the next step', (text) => ({ op: 'remember', text }))}
    ${report.before.turns + report.after.turns > 0 ? section('Repeated corrections', html`<p class="meta">In this project: ${repeatsLine(report)}.</p>`) : nothing}`;
}
