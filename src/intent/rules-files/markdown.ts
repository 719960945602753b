/** A paragraph or list item, its wrapped lines joined. */
export interface Block {
  text: string;
  /** Each source line's number, and where it starts in `text`. */
  lines: { line: number; offset: number }[];
  /** The headings above it, outermost first. */
  headings: string[];
  /** The line that its list hangs from. */
  lead?: string;
}

export interface Document {
  blocks: Block[];
  /** The globs of its front matter; empty when it applies only on request. */
  scope?: string[];
  imports: string[];
}

const ITEM = /^(\s*)(?:[-*+]|\d{1,3}[.)])\s+/;

/** Cursor's `globs`, Copilot's `applyTo` and Claude Code's `paths`, inline or as a list. */
function scopeOf(matter: string[]): string[] | undefined {
  if (matter.some((line) => /^alwaysApply:\s*true/.test(line))) return undefined;
  const at = matter.findIndex((line) => /^(globs|applyTo|paths):/.test(line));
  if (at < 0) return matter.some((line) => line.startsWith('alwaysApply:')) ? [] : undefined;
  const end = matter.findIndex((line, index) => index > at && !/^\s*-/.test(line));
  const values = matter.slice(at, end < 0 ? undefined : end).map((line) => line.replace(/^(\w+:|\s*-)/, '')).join();
  const globs = (values.match(/(?:\{[^{}]*\}|[^\s,"'[\]])+/g) ?? []).map((glob) => (glob.includes('/') ? glob.replace(/^\.?\//, '').replace(/\/(\*\*(\/\*)?)?$/, '') : `**/${glob}`));
  return globs.some((glob) => /^[*/]+$/.test(glob)) ? undefined : globs;
}

/** The prose of a rules file, without its front matter, code, tables, quotations and comments. */
export function parseMarkdown(text: string): Document {
  const lines = text.split(/\r\n?|\n/);
  const matterEnd = lines[0]?.trim() === '---' ? lines.findIndex((line, index) => index > 0 && line.trim() === '---') : -1;
  const blocks: Block[] = [];
  const headings: string[] = [];
  let block: Block | undefined;
  let lead: { text: string; indent: number } | undefined;
  let skipUntil: RegExp | undefined;

  lines.forEach((raw, index) => {
    if (index <= matterEnd) return;
    if (skipUntil) return void (skipUntil = skipUntil.test(raw) ? undefined : skipUntil);
    const line = raw.replace(/<!--.*-->/, '').trimEnd();
    const fence = /^\s*(`{3,}|~{3,})[^`]*$/.exec(line)?.[1];
    const [, level, title = ''] = /^(#{1,6})\s+(.*)/.exec(line) ?? [];
    const item = ITEM.exec(line);
    if (fence) skipUntil = new RegExp(`^\\s*${fence}`);
    else if (line.includes('<!--')) skipUntil = /-->/;
    else if (/^\s*<(\w+[-_])?examples?>\s*$/.test(line)) skipUntil = /<\/[\w-]*examples?>/;
    if (level) headings.splice(level.length - 1, Infinity, title);
    if (level) lead = { text: `${title}:`, indent: -1 };
    if (skipUntil || level || !line.trim() || /^\s*[|>]/.test(line) || (!block && !item && /^( {4}|\t)/.test(line))) return void (block = undefined);

    const indent = item ? item[1]?.length ?? 0 : -1;
    if (item ?? (!block || /^\s*(\*\*|[A-Z]{2,}|❌|✅)/.test(line) || /[.!:]$/.test(block.text))) {
      const last = blocks.at(-1);
      if (last && /(:\**|^\*\*[^*]+\*\*)$/.test(last.text)) lead = { text: last.text, indent: ITEM.exec(lines[(last.lines[0]?.line ?? 1) - 1] ?? '')?.[1]?.length ?? -1 };
      if (lead && indent <= lead.indent) lead = undefined;
      blocks.push((block = { text: '', lines: [], headings: headings.filter(Boolean), lead: lead?.text }));
    }
    if (!block) return;
    block.lines.push({ line: index + 1, offset: block.text.length });
    block.text += (block.text ? ' ' : '') + line.replace(ITEM, '').trim();
  });

  const imports = blocks.flatMap((each) => [...each.text.replace(/`[^`]*`/g, '').matchAll(/(?:^|\s)@([\w.~/-]*\w)/g)].map(([, file = '']) => file));
  return { blocks, imports, scope: scopeOf(lines.slice(1, Math.max(1, matterEnd))) };
}
