import { html, nothing, type TemplateResult } from 'lit';
import type { AnchorView } from '../src/protocol';
import { isOpenQuestion } from '../src/wording/offers';
import { field, Part } from './controls';

/** A link that opens into one line for the answer to an unknown or a disagreement. */
class AnswerField extends Part {
  static override properties = { anchor: { attribute: false }, open: { state: true } };
  declare anchor: string;
  open = false;

  protected override render(): TemplateResult {
    if (!this.open) return html`<button class="link meta" @click=${() => this.show(true)}>Answer</button>`;
    return html`<div @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && this.show(false)}>
      ${field('Answer', 'Your answer, then Enter', 300, (text) => ({ do: 'step', of: 'forming', step: { op: 'answer', id: this.anchor, text } }))}
    </div>`;
  }

  private show(open: boolean): void {
    this.open = open;
    requestAnimationFrame(() => this.querySelector<HTMLElement>('button, vscode-text-field')?.focus());
  }
}
customElements.define('answer-field', AnswerField);

export const answerField = (anchor: AnchorView): unknown => (isOpenQuestion(anchor) ? html`<answer-field .anchor=${anchor.id}></answer-field>` : nothing);
