// Many words for code are words for a product too: name, size, tab, spec, build. These find one that is likely meant in that sense.
import type { Act } from '../../gate/acts';
import type { Check } from '../../gate/checks';
import type { Aspect } from '../../gate/checks/kept';
import { isName, isThing } from './clauses';
import type { Context } from './context';
import { isGuessed, isOutright } from './footing';
import type { Frame } from './frames';
import { phrasesOf, wordsIn } from './phrases';
import { concernsProduct } from './themes';
import { anyHas, has } from './tokens';

const PLAIN = /^[a-z][a-z\d ]*$/;

function namesOf(check: Check): string[] {
  if (check.kind === 'dependency') return check.names;
  return check.kind === 'symbol' || check.kind === 'kept' ? [check.symbol?.replace(/\(\)$/, '') ?? ''] : [];
}

/** `Use "P1" instead of "Player1"` is about a caption. Only backticks, or a plain ban, make code of a plain word. */
function quotesWord(frame: Frame, checks: readonly Check[], context: Context): boolean {
  if (isOutright(frame) && context.antecedent.length === 0) return false;
  const line = frame.sentence.line.toLowerCase().replace(/[“”「」]/g, '"');
  const names = checks.filter((check) => check.kind === 'kept' || isGuessed(check, context)).flatMap(namesOf);
  return names.some((name) => /^[A-Za-z][a-z\d']*$/.test(name) && line.includes(`"${name.toLowerCase()}"`));
}

/** "Keep the perspective name" and "the ring stays the same size" are about what is on the screen. "Keep the timeout at 30" is not. */
function keepsPlainWord(frame: Frame, checks: readonly Check[]): boolean {
  const { body, sentence } = frame;
  const isSetting = body.some(({ text }, at) => /^(\d|default$)/i.test(text) || (has(body[at], 'mark:asIs') && !has(body[at + 1], 'setting')));
  const isUnclear = (aspect: Aspect): boolean => (aspect === 'value' ? !isSetting : ['name', 'version', 'columns'].includes(aspect) && !anyHas(body, 'definition'));
  return !isOutright(frame) && sentence.language.inflect !== undefined && !body.some(isName)
    && checks.some((check) => check.kind === 'kept' && PLAIN.test(check.symbol ?? '') && (isUnclear(check.aspect) || (check.aspect !== 'signature' && concernsProduct(frame))));
}

/** Screens have these too. */
const isOnScreens = (check: Check): boolean => (check.kind === 'construct' && ['tab-indent', 'class', 'loop'].includes(check.construct))
  || (check.kind === 'kept' && !check.symbol && ['name', 'columns', 'fields'].includes(check.aspect)) || (check.kind === 'protected' && check.paths.includes(':styles'));

/** In "no numbers and tabs" and "keep the names and palettes", the word that we do not know shows the sense of the other. */
function keepsOtherCompany(frame: Frame, checks: readonly Check[]): boolean {
  if (!checks.some(isOnScreens) || !anyHas(frame.body, 'and') || (isOutright(frame) && !frame.sentence.language.script)) return false;
  return phrasesOf(frame, 'object').some(({ words }) => words.length > 0 && !words.some((token) => isThing(token) || isName(token)));
}

/** "The real response rather than the mock" and "no, not a mock" speak of one. */
const contrastsOne = (frame: Frame, checks: readonly Check[], { commanded }: Context): boolean => frame.force === 'contrast' && !commanded
  && checks.some(({ kind }) => kind === 'construct') && !frame.body.some(({ inflected }) => inflected === 'doing') && anyHas(frame.body, 'definite', 'indefinite');

/** To "build it" or "apply it to the page" is to do the work, and "staging" by itself is a server. */
function namesOtherAct(frame: Frame, checks: readonly Check[]): boolean {
  const objects = wordsIn(phrasesOf(frame, 'object'));
  const isStaging = frame.body.some((token) => has(token, 'act:stage') && token.inflected === 'doing') && frame.cue !== 'stop' && objects.length === 0;
  const doesIt = anyHas(objects, 'pronoun') && frame.verbs.includes('implement');
  const isWork = (act: Act): boolean => act === 'build' || (act === 'apply-infrastructure' && phrasesOf(frame, 'to').length > 0);
  return checks.some((check) => check.kind === 'act' && ((isWork(check.act) && doesIt) || (check.act === 'stage' && isStaging)));
}

/** "The specs" are tests only in a project that calls them so. */
const meansSpecification = ({ body }: Frame, checks: readonly Check[], { repository }: Context): boolean =>
  checks.some((check) => check.kind === 'protected' && check.paths.includes(':tests')) && body.some(({ text }) => /^specs?$/i.test(text))
  && !repository.paths.some((path) => /[._]spec\.\w+$/.test(path));

/** "Make the commit message box show a ruler at 72" shapes a screen. */
const shapesScreen = (frame: Frame, checks: readonly Check[]): boolean =>
  checks.some(({ kind }) => kind === 'commit-message') && frame.force === 'request' && (concernsProduct(frame) || anyHas(frame.body, 'verb:behave'));

export const EVERYDAY = [quotesWord, keepsPlainWord, keepsOtherCompany, contrastsOne, namesOtherAct, meansSpecification, shapesScreen];
