import type { Check } from '../../gate/checks';
import type { Role } from '../../protocol';
import { banned, type Context, type Terms } from './bans';
import { isAside, isThing } from './clauses';
import { chosen, conditioned, preserved, required, restricted, terms } from './demands';
import type { Frame } from './frames';
import { adjectivesOf, partsOf, type Predicate, verbsOf } from './phrases';
import { thingsOf } from './things';
import { has, isA } from './tokens';

export interface Rule extends Terms {
  role: Role;
}

const HOLD: Check[] = [{ kind: 'read-only' }];
const isInquiry = (predicate: Predicate): boolean => verbsOf(predicate).length > 0 && verbsOf(predicate).every((verb) => verb === 'inspect' || verb === 'tell');

/** Predicates that apply to different files cannot share one anchor's checks, so the first decides. */
function join(all: Terms[]): Terms {
  const grounded = all.filter(({ checks }) => checks.length > 0);
  const alike = grounded.filter(({ within }) => String(within) === String(grounded[0]?.within));
  const checks = new Map(alike.flatMap((each) => each.checks).map((check) => [JSON.stringify(check), check]));
  return { checks: [...checks.values()], within: alike[0]?.within, exceptions: alike.flatMap(({ exceptions }) => exceptions) };
}

/** After "no", "without" and "instead of", a word that we do not know is not taken for a name. */
function knownOnly(predicate: Predicate, context: Context): Predicate {
  const isKnown = (phrase: Predicate['phrases'][number]): boolean => phrase.part !== 'object' || thingsOf(phrase, context).some(({ kind }) => kind !== 'word');
  return predicate.phrases.every(isKnown) ? predicate : { ...predicate, phrases: predicate.phrases.map((phrase) => (isKnown(phrase) ? phrase : { ...phrase, words: phrase.words.map((word) => ({ ...word, kind: 'speech' })) })) };
}

/** "Explain it before changing anything", "just tell me why". */
function holds({ predicates, marks, force }: Frame): boolean {
  return predicates.some((predicate) => {
    const before = partsOf(predicate, 'before').flatMap(({ words }) => words).filter((token) => !isAside(token) && !has(token, 'article'));
    const work = has(before[0], 'verb:change', 'verb:implement', 'verb:write') && before.slice(1).every((token) => has(token, 'noun:anything', 'noun:code', 'noun:files', 'pronoun'));
    return (verbsOf(predicate).includes('tell') && (work || marks.has('just'))) || (isInquiry(predicate) && force === 'restrict');
  });
}

function ban(frame: Frame, context: Context): Rule | undefined {
  const { predicates, marks, force, ifGrounded } = frame;
  const unsure = ifGrounded || force === 'contrast';
  const found = join(predicates.map((predicate) => {
    const obligations = conditioned(predicate, context);
    return obligations.length > 0 ? terms(obligations) : banned(unsure && predicate.heads.length === 0 ? knownOnly(predicate, context) : predicate, context);
  }));
  const role = force === 'ban' ? 'constraint' : 'avoid';
  // "No changes" alone is how people report that a fix did nothing.
  const reportLike = frame.nominal && frame.body.every((token) => isAside(token) || has(token, 'verb:change')) && marks.size === 0 && frame.clause.joint === 'start' && /e$/.test(frame.body.at(-1)?.text ?? '');
  if (found.checks.length > 0 && !reportLike) return { ...found, role };
  const objects = predicates.flatMap((predicate) => partsOf(predicate, 'object'));
  const verbs = predicates.flatMap(verbsOf);
  const ruleLike = objects.some((object) => adjectivesOf(object).some((adjective) => ['new', 'unwanted', 'vague', 'other'].includes(adjective)))
    || marks.has('please') || frame.sentence.listed || verbs.includes('change');
  if (force === 'contrast' ? context.deed !== 'use' : ifGrounded && !(frame.nominal && ruleLike && !frame.verb && !reportLike)) return undefined;
  // What a product should not do is its specification, and no rule for the agent.
  const aboutProduct = verbs.length > 0 && (verbs.every((verb) => verb === 'behave') || frame.conditional || predicates.some((predicate) => partsOf(predicate, 'if').length > 0 && !verbsOf(predicate).includes('use')));
  return aboutProduct || frame.body.every((token) => isAside(token) || has(token, 'pronoun')) ? undefined : { ...terms([]), role };
}

/** A plain command is a rule when it chooses a tool, orders two acts or is meant to last. */
function standing(frame: Frame, context: Context): Rule | undefined {
  const { predicates, marks, force } = frame;
  const checks = predicates.flatMap((predicate) => [...chosen(predicate, context, false), ...required(predicate)]);
  const uses = predicates.some((predicate) => verbsOf(predicate).includes('use') && /^(?!do|try|call|import)/i.test(predicate.heads[0]?.text ?? ''));
  const role = uses ? 'decision' : 'constraint';
  if (checks.length > 0) return { ...terms(checks), role };
  if (predicates.some((predicate) => verbsOf(predicate).includes('behave'))) return undefined;
  const namesTool = uses && predicates.some((predicate) => partsOf(predicate, 'object').some((phrase) => thingsOf(phrase, context).some(({ kind }) => ['package', 'command', 'construct', 'symbol'].includes(kind))));
  const routine = frame.clause.tokens.some((token, at, all) => has(token, 'prep:if', 'prep:before') && /^(each|every)$/i.test(all[at + 1]?.text ?? ''));
  const lasting = marks.has('always') || marks.has('global') || routine || (force === 'require' && predicates.some(({ heads }) => heads.some((head) => isA(head, 'act'))));
  return namesTool || lasting || (uses && (marks.has('instead') || force === 'require')) ? { ...terms([]), role } : undefined;
}

function ruleIn(frame: Frame, context: Context): Rule | undefined {
  const { force, predicates, marks } = frame;
  if (force === 'hold' || ((force === 'request' || force === 'restrict') && holds(frame))) return { ...terms(HOLD), role: 'constraint' };
  switch (force) {
    case 'ban': case 'reject': case 'contrast': return ban(frame, context);
    case 'request': case 'require': return standing(frame, context);
    case 'prefer': return { ...terms([]), role: 'preference' };
    case 'restrict': {
      const found = join(predicates.map((predicate) => restricted(predicate, context)));
      const behaves = predicates.some((predicate) => verbsOf(predicate).includes('behave'));
      return found.checks.length > 0 || (!frame.ifGrounded && !behaves) ? { ...found, role: 'constraint' } : undefined;
    }
    case 'keep': {
      const found = join([...predicates.map((predicate) => preserved(predicate, context)), terms(predicates.flatMap(required))]);
      if (found.checks.length > 0) return { ...found, role: 'constraint' };
      const isWork = frame.body.some((token) => isThing(token) || has(token, 'pronoun', 'adjective:existing', 'verb:change'));
      return marks.has('asIs') && (!frame.ifGrounded || isWork) ? { ...found, role: 'constraint' } : !frame.ifGrounded && isWork ? { ...found, role: 'preference' } : undefined;
    }
    default: return undefined;
  }
}

/** The rule that a frame gives, if any. One that is hedged or conditional only steers. */
export function ruleOf(frame: Frame, context: Context): Rule | undefined {
  const rule = ruleIn(frame, context);
  if (rule && frame.marks.has('hedge')) return { ...terms([]), role: 'preference' };
  return rule && frame.conditional ? { ...terms([]), role: rule.role } : rule;
}
