// The editor finds markup in several kinds of plain string. These keep a prompt, a file name or a model's reply as text.
import { oneLine } from '../platform/text';

/** A quick pick draws `$(name)` as an icon. */
export const withoutIcons = (text: string): string => oneLine(text).replace(/\$\([a-z0-9~-]+\)/gi, '\\$&');

/** A notification and an input box draw `[text](scheme:target)` as a link, which may run a command. They know no escape. */
export const withoutLinks = (text: string): string => text.replace(/\](?=\([a-z]+:)/gi, '] ');

export const withoutMarkdown = (text: string): string => oneLine(text).replace(/[!-/:-@[-`{-~]/g, '\\$&');
