import type { Node } from 'web-tree-sitter';
import { JS, JVM, type Language, TYPESCRIPT } from '../languages';
import { field } from '../parser';
import type { Source } from '../source';
import { code, codeAndString, define, type Row, tree, where } from './rows';

const TERNARIES = 'ternary_expression conditional_expression conditional';
const TERNARY_LANGUAGES: Language[] = [...JS, 'java', 'csharp', 'c', 'ruby', 'php'];
/** Not `?.` or `??`. */
const QUESTION_MARK = /(?<!\?)\?(?![?.])/;
const FUNCTIONS = 'function_declaration function_definition function_item method_definition method_declaration method variable_declarator';
/** Files that a tool loads through their default export. */
const NEEDS_DEFAULT_EXPORT = /\.(?:config|stories)\.\w+$|\.vue$|\bapp\/(?:.*\/)?(?:page|layout)\.\w+$/;

const unwrapped = (node: Node): Node => (node.type.startsWith('parenthesized') ? node.firstNamedChild ?? node : node);
const nestsTernary = (node: Node): boolean => node.namedChildren.some((child) => TERNARIES.split(' ').includes(unwrapped(child).type));

/** Only `var` declares a property of `globalThis`. */
const isAmbient = (at: number, { code: text }: Source): boolean => /\bdeclare global ?\{(?:[^{}]|\{[^{}]*\})*$/.test(text.slice(Math.max(0, at - 500), at));

/** A call of a function's own name in its body. Overloads and methods of other objects are other functions. */
function selfCalls(source: Source): number[] {
  const calls = source.find(/(?<![\w$.>:])(?:(this\.|self\.|Self::|\$this->))?([\w$]+) ?\(/);
  const functions = (calls.length > 0 && source.root()?.descendantsOfType(FUNCTIONS.split(' ')) || []).flatMap((node) => {
    const definition = field(node, 'value') ?? node;
    const [body, declarator] = [field(definition, 'body'), field(node, 'declarator')];
    const parameters = field(declarator ?? definition, 'parameters');
    const name = (field(node, 'name') ?? field(declarator, 'declarator'))?.text;
    const needsReceiver = node.type === 'method_definition' || !!field(node, 'receiver') || /^\(&?(mut )?self\b/.test(parameters?.text ?? '');
    return body && name ? [{ name, start: body.startIndex, end: body.endIndex, needsReceiver, count: parameters?.namedChildCount }] : [];
  });
  const overloads = ['java', 'csharp', 'c'].includes(source.language);
  const latest = new Map<string, (typeof functions)[number]>();
  let next = 0;
  return calls.filter(({ start, end, groups: [receiver, name = ''] }) => {
    for (let each = functions[next]; each && each.start <= start; each = functions[++next]) latest.set(each.name, each);
    const own = latest.get(name);
    return own && start < own.end && (overloads ? source.itemsAt(end - 1).length === own.count : own.needsReceiver === !!receiver);
  }).map(({ start }) => start);
}

const recursion: Row = { languages: [...JS, 'python', 'go', 'rust', 'java', 'csharp', 'c', 'ruby', 'php'], detect: selfCalls };

/** Types, modules and control flow. */
export const STRUCTURE = {
  'any-type': define('the any type', 'Give it a real type, or take unknown and narrow it.',
    tree(TYPESCRIPT, /\bany\b/, 'predefined_type', (node) => node.text === 'any'),
    // A fragment that does not parse has no types in its tree.
    code(TYPESCRIPT, /(?<=: ?|\bas )any\b(?![(.])/, (_, source) => source.root()?.hasError ?? true),
    code(['python'], /(?<=(?::|->|[[|]) ?(?:\w{1,9}\.)?|\[[\w., ]{1,60}, ?)\bAny\b/),
    code(['go'], /\binterface ?\{\}|(?<![.\w]|\[\w{1,20} |, [A-Z] )any\b(?! ?[(:=])/),
    code(['kotlin', 'swift', 'scala'], /\bAny\b/), code(['csharp', 'dart'], /\bdynamic\b/)),
  'type-assertion': define('a type assertion', 'Narrow the value with a check, or fix its type where it is declared.',
    tree(TYPESCRIPT, /(?<!\* )\bas\b(?! const\b)|(?<![\w$])<(?=[\w{([])/, 'as_expression type_assertion', (node) => node.lastChild?.type !== 'const'),
    tree(['go'], /\.\(/, 'type_assertion_expression'), tree(['java', 'csharp'], /\)/, 'cast_expression'),
    code(['python'], /(?<![.\w])(?:typing\.)?cast\(/), code(['swift'], /\bas!/)),
  'non-null-assertion': define('a non-null assertion', 'Handle the missing value with a check or a default.',
    tree(TYPESCRIPT, /[\w)\]]!/, 'non_null_expression'), code(['kotlin'], /(?<=[\w)\]])!!/),
    code(['swift', 'dart', 'csharp'], /(?<=[\w)\]])(?<!\b(?:try|as|is))!(?!=)/)),
  'type-annotation': define('a type annotation', 'Leave the annotation out.',
    tree(TYPESCRIPT, /:/, 'type_annotation'), tree(['python'], /:/, 'type')),
  'enum': define('an enum', 'Use a union of literals or plain constants.',
    code([...TYPESCRIPT, ...JVM, 'rust', 'csharp', 'c', 'php', 'swift', 'dart'], /(?<![.\w])enum +\w+/),
    code(['python'], /\bclass \w+\([\w., ]{0,80}Enum\)/)),
  'var': define('a var declaration', 'Declare it with const or let.',
    code(JS, /(?<![.\w$]|declare )var\s+[\w${[]/, ({ start }, source) => !isAmbient(start, source))),
  'class': define('a class', 'Use plain functions and data.',
    tree(JS, /\bclass\b/, 'class_declaration abstract_class_declaration class', (node) => node.isNamed),
    code([...JVM, 'python', 'ruby', 'php', 'csharp', 'c', 'swift', 'dart'], /(?<![.:\w<]|enum )class +[A-Z_]/)),
  'class-component': define('a class component', 'Write a function component with hooks.',
    code(JS, /\bextends\s+(?:React\.)?(?:Pure)?Component\b/)),
  'inheritance': define('inheritance', 'Compose instead: hold the other object and call it.',
    code([...JS, 'java', 'php', 'dart', 'scala'], /\bclass +\w+(?:<[^{\n]{0,80}>)?\s+extends +(?!\w*(?:Error|Exception)\b)/),
    code(['python'],
      /\bclass \w+\((?!\)|[\w.]*(?:object|Error|Exception|Protocol|Enum|NamedTuple|TypedDict|Generic|BaseModel|TestCase)\b|metaclass)/),
    code(['ruby'], /\bclass [\w:]+ < (?![\w:]*Error\b)/), code(['csharp', 'c'], /(?<!enum )\bclass \w+ ?: ?(?! |I[A-Z]|\w*Exception\b)/),
    code(['kotlin'], /\bclass \w+(?:\([^()]{0,300}\))? ?: ?(?!\w*Exception\b)\w+\(/)),
  'default-export': define('a default export', 'Export it by name.',
    where(({ path }) => !NEEDS_DEFAULT_EXPORT.test(path), code(JS, /\bexport\s+default\b|\bas\s+default\b|\bexport *\{ *default *\}/))),
  're-export': define('a re-export', 'Import from the module that defines it.',
    code(JS, /\bexport\s+(?:type\s+)?(?:\*(?: as \w+)?|\{[^{}]*\})\s*from\b/), code(['rust'], /\bpub use\b/)),
  'require': define('a require call', 'Use an import statement.', code(JS, /(?<![.\w$])require\s*\(/)),
  'wildcard-import': define('a wildcard import', 'Import each name that is used.',
    code(['python'], /\bimport +\*/), code(JS, /\bimport\s*\*\s*as\b/), code(JVM, /\bimport +(?:static +)?[\w.]+\.[*_](?!\w)/),
    code(['rust'], /(?<!\bsuper|\bprelude)::\*/), code(['go'], /(?<=^import |^\t)\. "/), code(['c'], /\busing namespace\b/)),
  'relative-import': define('a relative import', 'Import it by its absolute path or alias.',
    code(['python'], /\bfrom +\.[\w.]* +import\b/), codeAndString(JS, /(?<![.\w$])(?:from|import|(?:require|import)\()\s*['"]\.\.?[/'"]/),
    code(['ruby'], /\brequire_relative\b/)),
  'inline-import': define('an import inside a function', 'Move the import to the top of the file.',
    tree(['python'], /[ \t]import\b/, 'import_statement import_from_statement', (node) => enclosedBy(node, /^function_definition$/)),
    tree(['rust'], /[ \t]use\b/, 'use_declaration', (node) => enclosedBy(node, /^function_item$/)),
    tree(JS, /(?<!typeof )\b(?:import|require)\(/, 'call_expression', (node) => /^(import|require)$/.test(field(node, 'function')?.text ?? '')
      && enclosedBy(node, /^statement_block$/))),
  'loose-equality': define('a loose comparison', 'Compare with === or !==.', code([...JS, 'php'], /(?<![=!<>])[=!]=(?!=| ?null\b)/)),
  'ternary': define('a ternary', 'Use if and else.', tree(TERNARY_LANGUAGES, QUESTION_MARK, TERNARIES), tree(['python'], /\belse\b/, TERNARIES),
    code(['swift', 'dart'], / \? [^:\n]{1,120} : /)),
  'nested-ternary': define('a nested ternary', 'Use if and else, early returns or a lookup table.',
    tree(TERNARY_LANGUAGES, QUESTION_MARK, TERNARIES, nestsTernary), tree(['python'], /\belse\b/, TERNARIES, nestsTernary)),
  'then-chain': define('a .then chain', 'Use async and await.', code([...JS, 'dart'], /\.then\s*[(<]/)),
  'async': define('async code', 'Keep it synchronous.',
    code([...JS, 'python', 'rust', 'csharp', 'swift', 'dart'], /(?<![.\w$])async(?= +[\w({]|\()/), code(['kotlin'], /\bsuspend fun\b/)),
  'lambda': define('an anonymous function', 'Declare a named function.',
    tree([...JS, 'java', 'csharp', 'c', 'rust', 'go', 'php'], /=>|->|\||\]|\bfunc/,
      'arrow_function lambda_expression closure_expression func_literal anonymous_function'),
    code(['python', 'ruby'], /\blambda\b/), code(['ruby'], /-> ?[({]/)),
  'loop': define('a loop', 'Use the collection or vector operations instead.',
    tree([...JS, 'python', 'go', 'rust', 'java', 'csharp', 'c', 'php'], /\b(?:for|foreach|while|loop)\b/, 'for_statement for_in_statement '
      + 'enhanced_for_statement foreach_statement for_range_loop while_statement do_statement for_expression while_expression loop_expression'),
    code(['ruby', 'kotlin', 'swift', 'dart', 'scala', 'lua', 'shell'], /^[ \t]*(?:for|while|until)[ (]/)),
  'recursion': define('recursion', 'Use a loop, with an explicit stack if it needs one.', recursion),
  'regex': define('a regular expression', 'Use string operations or a parser.',
    where(({ strings, text }) => strings.some(({ start }) => text[start] === '/'), tree([...JS, 'ruby'], /"/, 'regex')),
    code([...JS, 'dart'], /\bRegExp\(/),
    code(['python'], /(?<![.\w])(?:re|regex)\.(?!escape)[a-z]+\(/), code(['go'], /\bregexp\.\w+\(/), code(['php'], /\bpreg_\w+\(/),
    code([...JVM, 'rust', 'csharp', 'c', 'swift', 'ruby'],
      /\bPattern\.(?:compile|matches)\(|\bRegexp?(?:(?:::|\.)\w+)?\(|\.toRegex\(|\bstd::regex\b/)),
  'goto': define('a goto', 'Use structured control flow.', code(['c', 'go', 'csharp', 'php', 'lua'], /(?<![.\w])goto +\w/)),
  'global': define('global state', 'Pass the value as an argument, or keep it in an object.',
    code(['python', 'php'], /(?<![.\w$])global +[\w$]/), code(['rust'], /\bstatic +mut\b/), code(['ruby'], /\$[a-z]\w* ?=(?![=~])/),
    code(JS, /\b(?:window|globalThis|global)\.(?!location|on[a-z]+\b)\w+ ?=(?!=)|^(?:export )?(?:let|var) /),
    code(['go'], /^var (?!_|[eE]rr|.{0,80}MustCompile)\w/)),
  'eval': define('eval', 'Parse the input, or dispatch through a table.',
    code(JS, /(?<![.\w$])(?:window\.)?eval\s*\(|\bnew Function\(/), code(['python'], /(?<![.\w]|def )(?:eval|exec)\(/),
    code(['ruby', 'php', 'shell'], /(?<![.\w$>-])(?:instance_|class_)?eval[ (]/)),
};

const MAX_ANCESTORS = 8;

function enclosedBy(node: Node, type: RegExp): boolean {
  let at = node.parent;
  for (let count = 0; at && count < MAX_ANCESTORS && !type.test(at.type); count++) at = at.parent;
  return at !== null && type.test(at.type);
}
