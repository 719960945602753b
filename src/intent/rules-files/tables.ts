// A table whose header says that it holds rules is read as a list. Any other may describe flags or errors, in words that sound like rules.

/** What a column holds, by its header. A table with any other column, such as "When" or "Except", is not understood. */
const COLUMNS = Object.entries({
  banned: /^(don'?ts?|do not|never|avoid|banned|forbidden|prohibited|not allowed|disallowed)( \w+)?$/,
  rule: /^(rules?|polic(y|ies)|constraints?|restrictions?|conventions?|guidelines?|requirements?|instructions?)$/,
  topic: /^(topic|category|concern)$/,
  /** Only a name in backticks says exactly what a rule is about. */
  subject: /^(paths?|files?|folders?|director(y|ies)|location|commands?|packages?|librar(y|ies))$/,
  aside: /^(#|id|no|why|reasons?|rationale|since|owner|do|dos|always|use|prefer(red)?|(do |use )?instead|alternatives?|replacement)$/,
});

const DIVIDER = /^\|(\s*:?-+:?\s*\|)+$/;

const cellsOf = (row: string): string[] => row.trim().replace(/^\||\|$/g, '').split(/(?<!\\)\|/).map((cell) => cell.trim());
const titleOf = (cell: string): string => cell.replaceAll('’', "'").replace(/[^\w\s'#]/g, '').trim();

function listOf([header = '', divider = '', ...rows]: readonly string[]): string[] {
  const titles = cellsOf(header).map(titleOf);
  const columns = titles.map((title) => COLUMNS.find(([, names]) => names.test(title.toLowerCase()))?.[0]);
  if (!DIVIDER.test(divider.trim()) || columns.includes(undefined)) return [];
  const [banned, rule, subject] = [columns.indexOf('banned'), columns.indexOf('rule'), columns.indexOf('subject')];
  const items = rows.map(cellsOf).map((cells) => {
    const [text, label] = [cells[banned < 0 ? rule : banned], cells[subject < 0 ? columns.indexOf('topic') : subject]];
    // A remark beside a rule may qualify it.
    const isQualified = cells.some((cell) => cell !== text && /\b(except|unless|only|fine|ok|allowed)\b/i.test(cell));
    if (!text || isQualified || (subject >= 0 && (banned >= 0 || !/^`[^`]+`$/.test(label ?? '')))) return '';
    return banned >= 0 ? `  - ${text}` : label ? `- ${label}: ${text}` : `- ${text}`;
  });
  return [banned < 0 ? '' : `- ${titles[banned]}:`, '', ...items];
}

/** The same number of lines, with each table turned into a list or left empty. */
export function withoutTables(lines: readonly string[]): string[] {
  const isRow = (line = ''): boolean => line.trimStart().startsWith('|');
  let [list, start]: [string[], number] = [[], 0];
  return lines.map((line, at) => {
    if (!isRow(line)) return line;
    if (!isRow(lines[at - 1])) {
      let end = (start = at);
      while (isRow(lines[end])) end++;
      list = listOf(lines.slice(at, end));
    }
    return list[at - start] ?? '';
  });
}
