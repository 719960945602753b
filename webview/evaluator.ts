import { css, html, nothing, svg, type TemplateResult } from 'lit';
import type { EvaluatorView, PanelMessage, RequirementResult, Round, Snapshot } from '../src/protocol';
import { link, section } from './controls';
import { calibrationLine, loopLine, marksLine, passes, specLine, verdictOf } from '../src/wording/evaluator';
import { count } from '../src/wording/common';

const RESULTS = { pass: 'Pass', fail: 'Fail', unverified: 'Unverified' };
const SCREENSHOTS = document.querySelector<HTMLMetaElement>('meta[name="screenshots"]')?.content;

export const evaluatorStyles = css`
  .verdict { margin-top: 6px; }
  .pass > b { color: var(--vscode-testing-iconPassed); }
  .fail > b { color: var(--vscode-errorForeground); }
  .unverified > b { color: var(--muted); }
  .card.passing { border-left-color: var(--vscode-testing-iconPassed); }
  .shots { display: grid; grid-template-columns: repeat(auto-fill, minmax(100px, 1fr)); gap: 6px; margin-top: 8px; }
  .shots img { display: block; width: 100%; border: 1px solid var(--rule); border-radius: 2px; }
  .shots button:focus { grid-column: 1 / -1; }
`;

const step = (op: string): PanelMessage => ({ do: 'step', of: 'evaluator', step: { op } });
const meta = (text?: string): unknown => (text ? html`<p class="meta">${text}</p>` : nothing);

const resultRow = ({ requirement, result, evidence, note }: RequirementResult): TemplateResult => html`<div class="verdict">
  <p class=${result}><b>${RESULTS[result]}</b> ${requirement}</p>
  ${evidence ? html`<p class="meta">${evidence.did}: <q>${evidence.saw}</q></p>` : nothing}
  ${meta(note)}
</div>`;

function roundCard({ rubric }: EvaluatorView, round: Round, index: number): TemplateResult {
  const { results, screenshots, advice } = round;
  const others = results.filter(({ result }) => result !== 'fail');
  const passed = others.filter(({ result }) => result === 'pass').length;
  return html`<article class="card ${passes(round) ? 'passing' : ''}" aria-label="Round ${index + 1}">
    <header><h3>Round ${index + 1}</h3><span>${verdictOf(round)}</span></header>
    ${results.filter(({ result }) => result === 'fail').map(resultRow)}
    ${screenshots.length === 0 ? nothing : html`<div class="shots">${screenshots.map(({ file, did }) =>
      html`<button title="After: ${did}"><img loading="lazy" src="${SCREENSHOTS}/${file}" alt="The page after: ${did}"></button>`)}</div>`}
    <details>
      <summary>${passed} of ${count(results.length, 'requirement')} passed</summary>
      ${others.map(resultRow)}
      <div class="verdict">${[...advice, `Marks: ${marksLine(round, rubric)}`].map(meta)}</div>
    </details>
  </article>`;
}

const chart = (rounds: Round[]): TemplateResult => html`<div class="chart">${rounds.map(({ score }, index) => html`
  <div class="week" role="img" aria-label="Round ${index + 1}: ${score}">
    <svg viewBox="0 0 10 100" preserveAspectRatio="none">${svg`<rect class="track" width="10" height="100"/><rect y=${100 - score} width="10" height=${score}/>`}</svg>
    ${score}
  </div>`)}</div>`;

export function evaluatorPart({ evaluator: view }: Snapshot): unknown {
  if (!view) return nothing;
  const { target, rounds, doing, problem, loop } = view;
  const [latest, ...earlier] = rounds.map((round, index) => roundCard(view, round, index)).reverse();
  const busy = doing ?? (loop && !loop.ended);
  return section('Evaluation', html`
    <p class="line"><code>${target.value}</code>${busy ? link('Stop', step('stop')) : link('Erase', step('erase'))}</p>
    ${[specLine(view), loopLine(view)].map(meta)}
    ${doing ? html`<p class="meta" role="status">${doing}…</p>` : nothing}
    ${problem ? html`<p class="banner problem">${problem}</p>` : nothing}
    ${rounds.some(({ trusted }) => !trusted) ? html`<p class="banner problem">These scores are untrusted. ${calibrationLine(view)}</p>` : nothing}
    ${earlier.length > 0 ? chart(rounds) : nothing}
    ${latest}
    ${earlier.length > 0 ? html`<details><summary>${count(earlier.length, 'earlier round')}</summary>${earlier}</details>` : nothing}`);
}
