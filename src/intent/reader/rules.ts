import type { Act } from '../../gate/acts';
import type { Check } from '../../gate/checks';
import type { Role } from '../../protocol';
import { banned, join } from './bans';
import { firstWord, isAside, isThing, isVerb } from './clauses';
import { type Context, type Terms, terms } from './context';
import { chosen, conditioned, messageForm, ordered, preserved, restricted } from './demands';
import type { Frame } from './frames';
import type { Adjective } from './language';
import { adjectivesOf, partsOf, type Phrase, type Predicate, verbsOf, wordsIn } from './phrases';
import { verbsIn } from './references';
import { isReadOnly, isTalk } from './statement';
import { thingsOf } from './things';
import { has, isA, isStressed, type Token } from './tokens';
import type { Thing } from './words';

export interface Rule extends Terms {
  role: Role;
}

/** What "I'll do that myself" takes out of the agent's hands. Running the tests, say, is no harm twice. */
const THE_USERS: readonly Act[] = ['git-write', 'commit', 'push', 'merge', 'merge-pr', 'open-pr', 'deploy', 'publish', 'migrate', 'apply-infrastructure'];
/** These make "no …" a rule even when we do not know the noun: "no hardcoded values". */
const RULE_LIKE: readonly Adjective[] = ['new', 'unwanted', 'vague', 'other'];

const rule = (role: Role, checks: Check[] = []): Rule => ({ ...terms(checks), role });
const objectsOf = ({ predicates }: Frame): Phrase[] => predicates.flatMap((predicate) => partsOf(predicate, 'object'));

/** After "no", "without" and "instead of", a plain word is a name only if the agent has used it as one. */
function knownOnly(predicate: Predicate, context: Context): Predicate {
  const isKnown = (phrase: Phrase): boolean =>
    thingsOf(phrase, context).every((thing) => thing.kind !== 'word' || context.proposed?.has(thing.word.toLowerCase()));
  // In "no malloc or calloc", the one vouches for the other.
  if (partsOf(predicate, 'object').some((phrase) => thingsOf(phrase, context).some(({ kind }) => kind === 'symbol' || kind === 'package'))) return predicate;
  const unknown = (phrase: Phrase): Phrase => ({ ...phrase, words: phrase.words.map((word) => ({ ...word, kind: 'speech' })) });
  return { ...predicate, phrases: predicate.phrases.map((phrase) => (phrase.part !== 'object' || isKnown(phrase) ? phrase : unknown(phrase))) };
}

function comesBeforeWork(predicate: Predicate): boolean {
  const [verb, ...object] = wordsIn(partsOf(predicate, 'before')).filter((token) => !isAside(token) && !has(token, 'article'));
  return has(verb, 'verb:change', 'verb:implement', 'verb:write') && object.every((token) => has(token, 'noun:anything', 'noun:code', 'noun:files', 'pronoun'));
}

/** "Explain it before changing anything", "just tell me why", "only investigate". Not "just tell me when it is done". */
function holds({ predicates, marks, force: own, clause }: Frame): boolean {
  // In "make a plan only for the API", "only" is not about the verb.
  const force = own === 'restrict' && !has(firstWord(clause.tokens), 'cue:only') && !has(clause.tokens.at(-1), 'cue:only') ? 'request' : own;
  if (marks.has('later') || !predicates.every((predicate) => isTalk(verbsOf(predicate)) && partsOf(predicate, 'if').length === 0)) return false;
  const namesNothing = (predicate: Predicate): boolean => wordsIn(partsOf(predicate, 'object', 'in', 'to')).every((token) => has(token, 'pronoun'));
  const exclusive = marks.has('just') || force === 'restrict';
  const onlyTells = (predicate: Predicate): boolean =>
    verbsOf(predicate).includes('tell') && (comesBeforeWork(predicate) || (exclusive && partsOf(predicate, 'in').length === 0));
  return predicates.some((predicate) => (force === 'restrict' && namesNothing(predicate)) || onlyTells(predicate));
}

/** Whether a ban that we cannot check is still a rule, and no bug report or wish about the product. */
function steers(frame: Frame, context: Context): boolean {
  const { force, cue, ifGrounded, marks, predicates, sentence, body, conditional } = frame;
  const verbs = verbsIn(frame);
  const isReply = (body.length <= 1 && verbs.length === 0) || body.some((token) => has(token, 'answer:go'));
  if (predicates.every(({ phrases }) => phrases.length === 0) && isReply) return false;
  if (force === 'contrast') return context.deed === 'use' && !body.some(isVerb) && frame.commands;
  if (cue === 'no' || cue === 'without') {
    if (cue === 'no' && isStressed(frame.clause.tokens[0] as Token) && !body.every(isStressed)) return true;
    const ruleLike = objectsOf(frame).some((object) => adjectivesOf(object).some((each) => RULE_LIKE.includes(each)));
    const laidDown = cue === 'no' && (sentence.listed || (frame.commands && frame.clause.joint === 'comma') || frame.clause.tokens.some((token) => has(token, 'cue:only')));
    return ruleLike || marks.has('please') || laidDown || verbs.includes('change') || !ifGrounded;
  }
  if (ifGrounded) return (cue === 'untouchable' || cue === 'rejected') && objectsOf(frame).some(({ words }) => words.some((token) => !has(token, 'pronoun')));
  const atRunTime = conditional || predicates.some((predicate) => partsOf(predicate, 'if').length > 0);
  return verbs.length === 0 || !(verbs.every((verb) => verb === 'behave') || (atRunTime && !verbs.some((verb) => verb === 'use' || verb === 'change')));
}

const freezesAll = (check: Check): boolean => check.kind === 'read-only' || (check.kind === 'protected' && check.paths.includes('**'));

function ban(frame: Frame, context: Context): Rule | undefined {
  const { predicates, force, cue, ifGrounded } = frame;
  const unsure = context.deed === 'none' || (force === 'contrast' && context.deed !== 'change');
  // The condition of "never amend or rebase once it is pushed" is for both.
  const condition = predicates.slice(-1).flatMap((last) => partsOf(last, 'if', 'before', 'without'));
  const found = join(predicates.map((each, at) => {
    const predicate = at < predicates.length - 1 ? { ...each, phrases: [...each.phrases, ...condition] } : each;
    const obligations = conditioned(predicate, context);
    return obligations.length > 0 ? terms(obligations) : banned(unsure && predicate.heads.length === 0 ? knownOnly(predicate, context) : predicate, context);
  }));
  // "No user_id in the response" reports. "No floats for money" does not.
  const placed = predicates.some((predicate) => partsOf(predicate, 'in', 'to').length > 0);
  if (ifGrounded && placed && (cue === 'no' || cue === 'stop') && found.checks.some((check) => 'near' in check)) return undefined;
  if (cue === 'mine') {
    const isTheUsers = found.checks.length > 0 && found.checks.every((check) => check.kind === 'act' && THE_USERS.includes(check.act));
    return isTheUsers ? { ...found, role: 'constraint' } : undefined;
  }
  // "Instead of deleting the files" is about those files.
  if (force === 'contrast' && found.checks.some(freezesAll)) return undefined;
  const complains = frame.clause.tokens.some((token) => has(token, 'symptom'));
  // "The app is frozen", "still no change"
  if (ifGrounded && frame.marks.size === 0 && isReadOnly(found.checks) && complains) return undefined;
  return found.checks.length > 0 || steers(frame, context) ? { ...found, role: force === 'ban' ? 'constraint' : 'avoid' } : undefined;
}

const isTool = (thing: Thing): boolean => (thing.kind === 'command' ? !thing.guessed : ['package', 'construct', 'symbol'].includes(thing.kind));

/** A plain command is a rule when it chooses a tool, orders two acts or is meant to last. */
function standing(frame: Frame, context: Context): Rule | undefined {
  const { predicates, marks, force, clause: { tokens } } = frame;
  const verbs = verbsIn(frame);
  const role = verbs.includes('choose') || (marks.has('always') && predicates.every(({ heads }) => heads.length === 0)) ? 'decision' : 'constraint';
  const checks = [...predicates.flatMap((predicate) => [...chosen(predicate, context, false), ...ordered(predicate)]), ...messageForm(tokens)];
  if (checks.length > 0) return rule(role, checks);
  // An option that is picked becomes a decision in the option's own words.
  if (verbs.includes('behave') || tokens.some((token) => has(token, 'answer:pick'))) return undefined;
  const isProper = ({ words: [word, more] }: Phrase): boolean => !more && word?.tags.length === 0 && /^\p{Lu}/u.test(word.text) && !context.language.objectFirst;
  const namesTool = objectsOf(frame).some((object) => isProper(object) || thingsOf(object, context).some(isTool));
  const routine = tokens.some((token, at) => has(token, 'prep:if', 'prep:before') && has(tokens[at + 1], 'adjective:each'));
  // In "make it always visible", "always" is about the product.
  const always = tokens.some((token, at) => has(token, 'mark:always') && (tokens.slice(0, at).every(isAside) || tokens.slice(at).every(isAside)));
  const shapesChanges = tokens.some((token) => has(token, 'manner')) && tokens.some((token) => has(token, 'verb:change') && token.inflected === 'does');
  const beforeEach = tokens.some((token) => has(token, 'prep:before')) && tokens.some((token) => has(token, 'adjective:each'));
  const careful = predicates.some(comesBeforeWork) || (isTalk(verbs) && (marks.has('just') ? marks.has('yet') : beforeEach)) || shapesChanges;
  const requiresAct = force === 'require' && predicates.some(({ heads }) => heads.some((head) => isA(head, 'act')));
  const lasting = always || marks.has('global') || marks.has('routine') || routine || careful || requiresAct;
  return lasting || (role === 'decision' && (namesTool || marks.has('instead') || force === 'require')) ? rule(role) : undefined;
}

function keeping(frame: Frame, context: Context): Rule | undefined {
  const { predicates, marks, body, ifGrounded } = frame;
  const found = join([...predicates.map((predicate) => preserved(predicate, context)), terms(messageForm(body))]);
  const aboutWork = body.some((token) => isThing(token) || has(token, 'pronoun', 'adjective:existing', 'adjective:other', 'verb:change'));
  const firm = ((marks.has('always') || marks.has('routine')) && !ifGrounded) || (marks.has('asIs') && (!ifGrounded || aboutWork));
  const saysWhat = objectsOf(frame).some(({ words }) => words.some((token) => !has(token, 'pronoun')));
  const laidDown = frame.cue === 'keep' && !frame.conditional && saysWhat && (frame.sentence.listed || body.some((token) => isThing(token) || has(token, 'adjective:existing')));
  if (found.checks.length > 0 || firm || laidDown) return { ...found, role: 'constraint' };
  return !ifGrounded && body.some((token) => has(token, 'manner')) ? rule('preference') : undefined;
}

function ruleIn(frame: Frame, context: Context): Rule | undefined {
  const { force, predicates, clause, hearsay } = frame;
  if (force === 'hold' || ((force === 'request' || force === 'restrict') && holds(frame))) return rule('constraint', [{ kind: 'read-only' }]);
  switch (force) {
    case 'ban': case 'reject': case 'contrast': return ban(frame, context);
    case 'request': case 'require': return standing(frame, context);
    case 'keep': return keeping(frame, context);
    case 'prefer': return frame.body.every((token) => isAside(token) || has(token, 'pronoun')) ? undefined : rule('preference');
    case 'restrict': {
      const found = join(predicates.map((predicate) => restricted(predicate, context)));
      const says = predicates.some(({ phrases }) => phrases.length > 0) && !verbsIn(frame).includes('behave') && (!frame.ifGrounded || frame.commands);
      return found.checks.length > 0 || says ? { ...found, role: 'constraint' } : undefined;
    }
    case 'remark': {
      const prescribes = has(clause.tokens[0], 'noun:prefix') || clause.tokens.some((token) => has(token, 'modal', 'mark:please'));
      const checks = !hearsay && prescribes && !clause.tokens.some((token) => has(token, 'cue:mustNot')) ? messageForm(clause.tokens) : [];
      // "I'll run the server myself"
      const takesOver = !hearsay && has(clause.tokens[0], 'sign:proposes') && has(clause.tokens[1], 'verb:run') && frame.marks.has('toMe');
      return checks.length > 0 || takesOver ? rule('constraint', checks) : undefined;
    }
    default: return undefined;
  }
}

/** The rule that a frame gives, if any. One that is hedged or conditional only steers. */
export function ruleOf(frame: Frame, context: Context): Rule | undefined {
  const { sentence: { listed, heading }, clause, hearsay } = frame;
  const underRules = listed && clause.joint === 'start' && !hearsay && !context.file && heading?.tokens.some((token) => has(token, 'rules'));
  const found = ruleIn(frame, context) ?? (underRules && !verbsIn(frame).includes('behave') ? rule('constraint') : undefined);
  if (found && frame.marks.has('hedge')) return rule('preference');
  // "Talk the second one through first" holds back one option, and not all work.
  const partial = isReadOnly(found?.checks) && clause.tokens.some((token) => has(token, 'answer:pick'));
  return found && (frame.conditional || partial) ? rule(found.role) : found;
}
