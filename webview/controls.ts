import { provideVSCodeDesignSystem, vsCodeButton, vsCodeTextField } from '@vscode/webview-ui-toolkit';
import { html, LitElement, nothing, type TemplateResult } from 'lit';
import type { PanelMessage } from '../src/protocol';
import { place } from '../src/wording/common';
import { send } from './host';
import { type Icon, icon } from './icons';

provideVSCodeDesignSystem().register(vsCodeButton(), vsCodeTextField());

/** It has no shadow root, so the panel's one style sheet reaches in. */
export class Part extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

export const button = (label: string, message: PanelMessage, hint?: string, appearance = 'secondary'): TemplateResult =>
  html`<vscode-button appearance=${appearance} title=${hint ?? nothing} @click=${() => send(message)}>${label}</vscode-button>`;

/** `subject` tells a screen reader which of many it is. */
export const iconButton = (name: Icon, label: string, subject: string, message: PanelMessage): TemplateResult =>
  html`<button class="tool" aria-label="${label}: ${subject}" title=${label} @click=${() => send(message)}>${icon(name)}</button>`;

export const link = (label: string, message: PanelMessage, hint?: string): TemplateResult =>
  html`<button class="link" title=${hint ?? nothing} @click=${() => send(message)}>${label}</button>`;

export const fileLink = (file: string, line?: number): TemplateResult => link(place(file, line), { do: 'open', file, line });

/** One line of text, which Enter sends. */
export function field(label: string, placeholder: string, limit: number, messageOf: (text: string) => PanelMessage): TemplateResult {
  const submit = ({ key, isComposing, currentTarget }: KeyboardEvent): void => {
    const input = currentTarget as HTMLInputElement;
    if (key !== 'Enter' || isComposing || !input.value.trim()) return;
    send(messageOf(input.value.trim()));
    input.value = '';
  };
  return html`<vscode-text-field maxlength=${limit} placeholder=${placeholder} @keydown=${submit}><span class="meta">${label}</span></vscode-text-field>`;
}
