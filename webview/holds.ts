import { html, nothing, type TemplateResult } from 'lit';
import type { HoldView, ReviewView, Snapshot } from '../src/protocol';
import { ago } from '../src/wording/common';
import { meta, section } from './layout';
import { shortList } from './short-list';

const holdRow = ({ at, shadow, reasons }: HoldView): TemplateResult => html`<div class="entry"><div>
  ${reasons.map(({ by, words, fact }) => html`
    <p>${by === 'agent' ? 'The agent wrote' : 'You asked'} <q>${words}</q></p>
    ${meta(fact.split('`').map((part, index) => (index % 2 ? html`<code>${part}</code>` : part)))}`)}
  ${meta(`${shadow ? 'Would have been held' : 'Held'} ${ago(at)}`)}
</div></div>`;

const findingRow = ({ at, claim, noted }: ReviewView['unconfirmed'][number]): TemplateResult => html`<div class="entry"><div>
  <p>${claim}</p>
  ${meta(`Checked ${ago(at)} · ${noted ? 'noted for the agent' : 'the agent is not told'}`)}
</div></div>`;

export const holdsPart = ({ review }: Snapshot): unknown => (review?.holds.length ? section(
  'Turns held',
  shortList(review.holds, { few: 3, name: 'turns held', key: ({ at }) => at, row: holdRow }),
  { folded: true, aside: review.holds.length },
) : nothing);

export const unconfirmedPart = ({ review }: Snapshot): unknown => (review?.unconfirmed.length ? section('Unconfirmed findings', html`
  ${meta('An independent check did not find what the agent reported. The agent may still be right.')}
  ${shortList(review.unconfirmed, { few: 3, name: 'findings', key: ({ at, claim }) => `${at} ${claim}`, row: findingRow })}`,
{ folded: true, aside: review.unconfirmed.length }) : nothing);
