import { html, nothing, svg, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Flag, HabitView, PrecedentView, Proof, Snapshot } from '../src/protocol';
import { button, iconButton, link, section } from './controls';
import { dayOf, ENOUGH, evidenceLine, proofLines, resultLine, weekLine } from '../src/wording/taste';
import { SCOPES } from '../src/wording/anchors';
import { ago, count } from '../src/wording/common';

const FEW = 5;

function fixOf({ from, to }: NonNullable<PrecedentView['fix']>): TemplateResult {
  const lines = (text: string, sign: string, kind: string) => (text ? text.split('\n') : []).map((line) => html`<div class=${kind}>${sign}${line}</div>`);
  return html`<details><summary>Your fix</summary>
    <div class="diff" role="group" aria-label="Your fix" tabindex="0"><div>${lines(from, '-', 'removed')}${lines(to, '+', 'added')}</div></div>
  </details>`;
}

function precedentRow(precedent: PrecedentView): TemplateResult {
  const { id, taken, about, fix } = precedent;
  return html`<div class="entry" role="listitem">
    <div>
      <p>${taken}</p>
      ${about ? html`<p class="meta"><q>${about}</q></p>` : nothing}
      <p class="meta">${resultLine(precedent)}</p>
    </div>
    ${iconButton('close', 'Erase', { do: 'taste', step: { op: 'erase', id } })}
    ${fix ? fixOf(fix) : nothing}
  </div>`;
}

const precedentList = (precedents: PrecedentView[]): TemplateResult => html`<div role="list">${repeat(precedents, ({ id }) => id, precedentRow)}</div>`;

function habitCard(habit: HabitView): TemplateResult {
  const { id, statement, scope, checked, evidence } = habit;
  return html`<article class="card habit" aria-label=${statement}>
    <h3>${statement}</h3>
    <p class="meta">${evidenceLine(habit)} · ${SCOPES[scope]}</p>
    <p class="meta">${checked ? 'It only steers now. Once confirmed, it sends changes back.' : 'It has no exact check, so it steers once confirmed.'}</p>
    <details><summary>Evidence</summary>${precedentList(evidence)}</details>
    <div class="actions">
      ${button('Confirm', { do: 'taste', step: { op: 'confirm', id } }, 'primary', 'Make it an anchor')}
      ${button('Dismiss', { do: 'taste', step: { op: 'dismiss', id } }, 'secondary', 'Never propose it again')}
    </div>
  </article>`;
}

const flagRow = ({ id, what, cost, assumed, at }: Flag): TemplateResult => html`<div class="entry" role="listitem">
  <div><p>${what}</p><p class="meta">Hard to take back: ${cost}.</p><p class="meta">${assumed} · ${ago(at)}</p></div>
  ${iconButton('done', 'Reviewed', { do: 'taste', step: { op: 'clear', id } })}
</div>`;

function chart({ weeks }: Proof): TemplateResult {
  const bar = (week: Proof['weeks'][number]): TemplateResult => {
    const { overridden, reviewed } = week;
    const height = reviewed > 0 ? (100 * overridden) / reviewed : 0;
    return html`<div class="week" role="img" aria-label=${weekLine(week)} title=${weekLine(week)}>
      <svg viewBox="0 0 1 100" preserveAspectRatio="none">
        ${svg`<rect class="track" width="1" height="100"/><rect class=${reviewed < ENOUGH ? 'thin' : ''} y=${100 - height} width="1" height=${height}/>`}
      </svg>
      <div>${overridden}</div><div>/${reviewed}</div>
    </div>`;
  };
  return html`<div class="chart" role="group" aria-label="Override rate by week">${weeks.map(bar)}</div>
    <p class="meta">By week since ${dayOf(weeks[0]?.start ?? 0)}, from 0 to 100%. A pale bar has too little data.</p>`;
}

export function tastePage({ taste }: Snapshot): TemplateResult {
  if (!taste) return html`<vscode-progress-ring></vscode-progress-ring>`;
  const { proposals, flagged, precedents, total, proof } = taste;
  const [latest, earlier] = [precedents.slice(0, FEW), precedents.slice(FEW)];
  return html`
    ${section('Proposed habits', proposals.length > 0 ? repeat(proposals, ({ id }) => id, habitCard)
      : html`<p class="meta">None. One is proposed when you reject the same thing in three tasks or more.</p>`)}
    ${flagged.length > 0 ? section('For review', html`<div role="list">${repeat(flagged, ({ id }) => id, flagRow)}</div>`) : nothing}
    ${section('Record', html`
      <dl class="figures">${proofLines(proof).map(([name, figure]) => html`<dt>${name}</dt><dd>${figure}</dd>`)}</dl>
      ${proof.weeks.length > 0 ? chart(proof) : nothing}`)}
    ${section('Precedents', html`
      ${total > 0 ? precedentList(latest) : html`<p class="meta">None yet. They come from what you keep, rewrite and revert.</p>`}
      ${earlier.length > 0 ? html`<details><summary>${earlier.length} more</summary>${precedentList(earlier)}</details>` : nothing}
      ${total > precedents.length ? html`<p class="meta"><code>codedouble precedents</code> lists all ${count(total, 'precedent')}.</p>` : nothing}
      <p class="meta line">${link('Learn from git history', { do: 'learnHistory' })}${link('Bootstrap', { do: 'bootstrap' })}</p>`)}`;
}
