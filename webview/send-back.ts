import { html, nothing, type TemplateResult } from 'lit';
import type { Outcome, SendBackView } from '../src/protocol';
import { button, link } from './controls';
import { ago, count } from '../src/wording/common';

const MAX_DIFF_LINES = 200;
const LINE_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk', '\\': 'hunk' };
const OUTCOMES: Record<Outcome, string> = {
  'endorsed': 'Endorsed: the agent redid it',
  'fought': 'Fought: the agent went against it again',
  'allowed-once': 'Allowed once',
  'wrong': 'Marked as a wrong rule',
};

function diffOf({ diff }: SendBackView, open: boolean): TemplateResult {
  const lines = diff.trimEnd().split('\n');
  const shown = lines.slice(0, MAX_DIFF_LINES).map((line) => html`<div class=${LINE_KINDS[line.charAt(0)] ?? ''}>${line}</div>`);
  return html`<details ?open=${open}>
    <summary>Diff</summary>
    <div class="diff" role="group" aria-label="Diff" tabindex="0"><div>${shown}</div></div>
    ${lines.length > shown.length ? html`<p class="meta">and ${count(lines.length - shown.length, 'more line')}</p>` : nothing}
  </details>`;
}

export function sendBackCard(sendBack: SendBackView, latest: boolean): TemplateResult {
  const { id, at, tried, problem, quote, redo, path, line, shadow, outcome } = sendBack;
  const title = shadow ? 'Would have been sent back' : 'Sent back';
  const created = /^@@ -[01],0 /.test(sendBack.diff);
  const overruled = outcome === 'allowed-once' || outcome === 'wrong';
  return html`<article class="card ${shadow || overruled ? 'quiet' : ''}" aria-label="${title}: ${tried}">
    <header><h3>${title}</h3><span class="meta">${ago(at)}</span></header>
    <dl>
      <dt>The agent tried</dt>
      <dd><code class="tried">${tried}</code></dd>
      <dt>Why it ${shadow ? 'would be' : 'was'} rejected</dt>
      <dd>
        <p>This ${problem}${line ? html` <span class="meta">(line ${line})</span>` : nothing}.</p>
        <blockquote>${quote}</blockquote>
        ${redo ? html`<p class="meta">${redo}</p>` : nothing}
      </dd>
    </dl>
    ${sendBack.diff ? diffOf(sendBack, latest) : nothing}
    ${outcome ? html`<p class="outcome">${OUTCOMES[outcome]}</p>` : nothing}
    <div class="actions">
      ${overruled || shadow ? nothing : button('Allow once', { do: 'change', change: { op: 'allow-once', id } }, 'secondary', 'Let this through the next time')}
      ${outcome === 'wrong' ? nothing : button('Wrong rule', { do: 'change', change: { op: 'wrong-rule', id } }, 'secondary', 'You did not mean this')}
      ${path && !created ? link('Open file', { do: 'open', file: path, line }) : nothing}
    </div>
  </article>`;
}
