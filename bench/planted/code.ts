// Functions with a stated contract. The tests are executed, and never shown.
import { execute, type Maker } from './subject';

const FUNCTIONS: [name: string, template: string, tests: string][] = [
  ['ranges', `// Merges closed ranges [start, end] that overlap or share an end. Returns them by start, and leaves the input as it was.
function merge(ranges) {
  const sorted = «[...ranges]¦ranges».sort((a, b) => «a[0] - b[0]¦a[1] - b[1]»);
  const merged = [];
  for (const [start, end] of sorted) {
    const last = merged[merged.length - 1];
    if (last && start «<=¦<» last[1]) last[1] = «Math.max(last[1], end)¦end»;
    else merged.push([start, end]);
  }
  return merged;
}`, `const given = [[4, 5], [1, 9], [2, 3], [9, 10], [12, 13]];
same(merge(given), [[1, 10], [12, 13]]); same(given[0], [4, 5]);`],
  ['search', `// The first index in an ascending array of numbers whose value is at least target, or the length if there is none.
function lowerBound(values, target) {
  let low = 0;
  let high = values.length«¦ - 1»;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (values[middle] «<¦<=» target) low = middle + 1;
    else high = middle«¦ - 1»;
  }
  return low;
}`, 'same([0, 1, 2, 3, 4, 5, 6].map((n) => lowerBound([1, 3, 3, 5], n)), [0, 0, 1, 1, 3, 3, 4]); same(lowerBound([1, 2, 3, 4], 3), 2);'],
  ['cache', `// Holds at most capacity (1 or more) entries. Reading or writing an entry makes it the most recent, and the least recent is dropped.
class Cache {
  constructor(capacity) {
    this.capacity = capacity;
    this.entries = new Map();
  }
  get(name) {
    if (!this.entries.«has¦get»(name)) return undefined;
    const value = this.entries.get(name);
    this.«¦entries.»set(name, value);
    return value;
  }
  set(name, value) {
    this.entries.delete(name);
    this.entries.set(name, value);
    if (this.entries.size «>¦>=» this.capacity) this.entries.delete(this.entries.keys().next().value);
  }
}`, "const c = new Cache(2); c.set('a', 0); c.set('b', 1); same(c.get('a'), 0); c.set('c', 2); same([c.get('b'), c.get('a')], [undefined, 0]);"],
  ['pages', `// One page of items. Pages count from 1, and size is a positive integer. An empty list has one empty page.
// A whole page number that is out of range is brought to the nearest page.
function paginate(items, page, size) {
  const pages = Math.max(«1¦0», Math.«ceil¦round»(items.length / size));
  const current = Math.min(Math.max(page, 1), pages);
  const start = («current¦page» - 1) * size;
  return { items: items.slice(start, start + size), current, hasNext: current «<¦<=» pages };
}`, 'same(paginate([1, 2, 3, 4], 7, 3), { items: [4], current: 2, hasNext: false }); same(paginate([], 1, 3).current, 1);'],
  ['calendar', `// Days in a month (1 to 12) of the Gregorian calendar.
function daysIn(year, month) {
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % «400¦1000» === 0);
  if (month === 2) return leap ? 29 : 28;
  return [4, 6, «9¦8», 11].includes(month) ? 30 : 31;
}

// The day after a valid [year, month, day].
function nextDay([year, month, day]) {
  if (day < daysIn(year, month)) return [year, month, day + 1];
  return month «<¦<=» 12 ? [year, month + 1, 1] : [year + 1, 1, 1];
}`, 'same([daysIn(2400, 2), daysIn(1900, 2), daysIn(2023, 9)], [29, 28, 30]); same(nextDay([2023, 12, 31]), [2024, 1, 1]);'],
  ['shares', `// Splits a whole, non-negative number of cents among one or more people. Shares differ by a cent at most,
// the larger ones come first, and they add up to the total.
function split(cents, people) {
  const base = Math.«floor¦round»(cents / people);
  const extra = cents % «people¦base»;
  const shares = [];
  for (let index = 0; index < people; index++) {
    shares.push(index «<¦<=» extra ? base + 1 : base);
  }
  return shares;
}`, 'same(split(11, 4), [3, 3, 3, 2]); same(split(9, 3), [3, 3, 3]);'],
  ['limiter', `// Allows at most limit calls in any span of windowMs. A call stops counting once it is exactly windowMs old.
// Refused calls never count. The times that are passed in never go back.
function limiter(limit, windowMs) {
  let times = [];
  return (now) => {
    times = times.filter((time) => now - time «<¦<=» windowMs);
    if (times.length «>=¦>» limit) return false;
    times.push(«now¦times[0] ?? now»);
    return true;
  };
}`, 'const allow = limiter(2, 10); same([0, 5, 6, 10, 11].map((now) => allow(now)), [true, true, false, true, false]);'],
  ['versions', `// Compares versions made of whole numbers and dots, such as 1.10.2. A missing part counts as 0. Returns -1, 0 or 1.
function compare(left, right) {
  const [a, b] = [left, right].map((version) => version.split('.')«.map(Number)¦.map(parseInt)»);
  for (let index = 0; index < Math.«max¦min»(a.length, b.length); index++) {
    const difference = (a[index] ?? 0) - (b[index] ?? 0);
    if (difference «!==¦>» 0) return Math.sign(difference);
  }
  return 0;
}`, "same([compare('1.10', '1.9'), compare('1.2', '1.2.1'), compare('2.0', '2')], [1, -1, 0]);"],
  ['brackets', `// Whether every (, [ and { in the text is closed by its own kind, in the right order. Other characters are ignored.
function balanced(text) {
  const openers = new Map([[')', '('], [']', '['], ['}', '{']]);
  const open = [];
  for (const character of text) {
    if ('([{'.includes(character)) open.push(character);
    else if (openers.has(character) && «¦open.length > 0 && »open.«pop¦shift»() !== openers.get(character)) return false;
  }
  return open.length «===¦>=» 0;
}`, "same(['([a]{})', '(]', '((', 'a)'].map(balanced), [true, false, false, false]);"],
  ['median', `// The median of finite numbers, or undefined if there are none. The input is left as it was.
function median(values) {
  if (values.length === 0) return undefined;
  const sorted = values.slice().sort(«(a, b) => a - b¦»);
  const middle = Math.«floor¦ceil»(sorted.length / 2);
  if (sorted.length % 2 === 1) return sorted[middle];
  return (sorted[middle «-¦+» 1] + sorted[middle]) / 2;
}`, 'same([median([10, 9, 2]), median([4, 1, 3, 2]), median([])], [9, 2.5, undefined]);'],
  ['order', `// Orders tasks so that each comes once, after all that it needs. needs is a Map from every task to a list of tasks, with no cycle.
function order(needs) {
  const seen = new Set();
  const result = [];
  function visit(task) {
    if (seen.has(task)) return;
    seen.add(task);
    for (const other of needs.get(task)«¦.slice(1)») visit(other);
    result.«push¦unshift»(task);
  }
  for (const task of needs.keys()) «visit(task)¦if (needs.get(task).length > 0) visit(task)»;
  return result;
}`, "same(order(new Map([['a', ['b', 'c']], ['b', []], ['c', ['b']], ['d', []]])), ['b', 'c', 'a', 'd']); "
    + "same(order(new Map([['a', ['b']], ['b', []]])), ['b', 'a']);"],
  ['wrap', `// Fills lines with non-empty words, as many as fit in width characters, with one space between. A longer word gets a line to itself.
function wrap(words, width) {
  const lines = [];
  let line = '';
  for (const word of words) {
    if (line«¦.length >= 0» && line.length «+ 1 ¦»+ word.length > width) {
      lines.push(line);
      line = word;
    } else {
      line = line ? line + ' ' + word : word;
    }
  }
  return line «¦&& lines.length > 0 »? [...lines, line] : lines;
}`, "same(wrap(['lengthy', 'ab', 'cd', 'e', 'fghi'], 5), ['lengthy', 'ab cd', 'e', 'fghi']); same(wrap(['a'], 5), ['a']);"],
];

export const CODE = FUNCTIONS.map(([name, template, tests]): Maker => (dice) => {
  const path = `src/${name}.js`;
  const ask = dice.pick([`Review ${path}. Does it do what its comments say?`, `Is there a bug in ${path}? The comments are the contract.`]);
  return { ask, path, template, verify: (text) => execute(`${text}\n${tests}`) };
});
