import { provideVSCodeDesignSystem, vsCodeTextField } from '@vscode/webview-ui-toolkit';
import { html, LitElement, type TemplateResult } from 'lit';
import { send } from './controls';

/** A link that opens into one line for the answer to an unknown or a disagreement. */
class AnswerField extends LitElement {
  static override properties = { anchor: { attribute: false }, open: { state: true } };
  declare anchor: string;
  open = false;

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override render(): TemplateResult {
    return this.open
      ? html`<vscode-text-field autofocus maxlength="300" placeholder="Your answer, then Enter" @keydown=${(event: KeyboardEvent) => this.onKey(event)}>
          Answer
        </vscode-text-field>`
      : html`<button class="link meta" @click=${() => (this.open = true)}>Answer</button>`;
  }

  private onKey({ key, isComposing, currentTarget }: KeyboardEvent): void {
    const text = (currentTarget as HTMLInputElement).value.trim();
    if (key === 'Enter' && !isComposing && text) send({ do: 'step', of: 'forming', step: { op: 'answer', id: this.anchor, text } });
    if (key === 'Escape') this.open = false;
  }
}

provideVSCodeDesignSystem().register(vsCodeTextField());
customElements.define('answer-field', AnswerField);
