import { CODE, EVERY, JS, JVM, type Language, PROGRAMS } from '../languages';
import { anyOf, inOrder } from '../patterns';
import { anywhere, code, comments, define, isDocstring, literalsOf, type Row } from './rows';

const SUPPRESSION = inOrder(
  /(?:^|[#/*]|--)[ \t]{0,9}/im,
  anyOf(
    /@ts-(?:ignore|nocheck|expect-error)|(?:es|ts|style|ox|swift)lint[-:]disable/im,
    /(?:biome|deno-lint|svelte|@phpstan|@psalm)-(?:ignore|suppress)|noqa|nosec|nolint|NOSONAR|lint:ignore/im,
    /(?:type|pyright|ty|mypy): ?ignore|(?:pylint|rubocop|shellcheck):? ?disable|phpcs:(?:ignore|disable)|ignore(?:_for_file)?: /im,
  ),
);
/** Comments that a tool reads. */
const DIRECTIVE = anyOf(
  /^(?:#!|\/\/go:|\/\/ ?\+build|\/\/\/ ?<reference|#:schema)/,
  inOrder(
    /^[#/*\s<!-]*/,
    anyOf(
      /-\*-|coding[:=]|frozen_string_literal|syntax=|SPDX-|pragma\b|type:|fmt:|isort:|ruff:/,
      /@(?:jsx|flow|ts-check|vitest-|jest-|vite-|__PURE__)|#__PURE__|webpack[A-Z]|prettier-ignore|eslint-/,
      /(?:istanbul|c8|v8) ignore|yaml-language-server|\+goose|migrate:|name: \w+ :/,
    ),
  ),
);
const DOCUMENTATION = /^\/\*\*(?!\/)|^\/\/[/!]/;

const docstrings: Row = { languages: ['python'], detect: (source) => literalsOf(source).filter(isDocstring).map(({ at }) => at) };
const TABS_OPTIONAL: Language[] = CODE.filter((language) => language !== 'go' && language !== 'hashes');

/** Comments, characters and layout. */
export const TEXT = {
  'comment': define('a comment', 'Leave the comment out, and let the names say it.',
    comments(CODE, (text) => !DIRECTIVE.test(text) && !SUPPRESSION.test(text))),
  'docstring': define('a doc comment', 'Leave the doc comment out.', docstrings,
    comments(PROGRAMS, (text) => DOCUMENTATION.test(text) && !DIRECTIVE.test(text)), code(['elixir'], /@(?:module)?doc "/)),
  'todo-comment': define('a TODO comment', 'Do the work now, or tell the user what is left.',
    comments(CODE, (text) => /\b(?:TODO|FIXME|XXX|HACK)\b/.test(text) || /^[#/*\s-]*(?:todo:|fixme\b)/i.test(text))),
  'suppression': define('a suppressed warning', 'Fix what the checker reports instead of silencing it.',
    comments(CODE, (text) => SUPPRESSION.test(text)), code(['rust'], /#!?\[(?:allow|expect)\(/),
    code(JVM, /@(?:file:)?Suppress(?:Warnings|Lint)?\(/),
    code(['csharp', 'c'], /#pragma (?:warning[ (]+disable|\w+ diagnostic ignored)|\[SuppressMessage\(/)),
  'emoji': define('an emoji', 'Use plain words.', anywhere(EVERY, /\p{Emoji_Presentation}|\p{Extended_Pictographic}\uFE0F|[⚠✔✖❤]/u)),
  'em-dash': define('an em dash', 'Use a comma, a colon or a new sentence.', anywhere(EVERY, /—|&mdash;/)),
  'semicolon': define('a semicolon', 'End the statement without it.',
    code([...JS, 'python', 'kotlin', 'swift', 'scala', 'ruby'], /;(?=[ \t\r]*$)/, ({ start }, { code: text }) =>
      !/for \([^)]*$/.test(text.slice(Math.max(0, start - 200), start)))),
  'tab-indent': define('a line indented with tabs', 'Indent with spaces.', code(TABS_OPTIONAL, /^\t(?=[ \t]*\S)/)),
};
