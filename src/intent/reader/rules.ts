import type { Act } from '../../gate/acts';
import type { Check } from '../../gate/checks';
import type { Role } from '../../protocol';
import { banned, join } from './bans';
import { firstWord, isAside, isVerb } from './clauses';
import { detailsTask, isDoubtful } from './certainty';
import { messageForm } from './commit-form';
import { type Context, type Terms, terms } from './context';
import { chosen, conditioned, ordered, preserved, restricted } from './demands';
import type { Frame } from './frames';
import { comesBeforeWork, partsOf, type Predicate, verbsOf, wordsIn } from './phrases';
import { isForATime, isReadOnly, isTalk } from './statement';
import { banSteers, choiceSteers, isSpecification, keepingSteers, lasts, restrictionSteers } from './steering';
import { isIdle, speaksOf } from './themes';
import { thingsOf } from './things';
import { anyHas, has, isPast, type Token } from './tokens';
import { plainlyWritten } from './written';

export interface Rule extends Terms {
  role: Role;
}

/** What "I'll do that myself" takes out of the agent's hands. Running the tests, say, is no harm twice. */
const THE_USERS: readonly Act[] = ['git-write', 'commit', 'push', 'merge', 'merge-pr', 'open-pr', 'deploy', 'publish', 'migrate', 'apply-infrastructure'];

const rule = (role: Role, checks: Check[] = []): Rule => ({ ...terms(checks), role });

/** In "no axios or got", the one vouches for the other. */
function vouching(predicate: Predicate, context: Context): Context {
  const listsName = partsOf(predicate, 'object').some((phrase) => thingsOf(phrase, context).some(({ kind }) => kind === 'symbol' || kind === 'package'));
  return listsName ? { ...context, proposed: { has: () => true } } : context;
}

/** "Explain it before changing anything", "just tell me why", "only investigate" */
function holds(frame: Frame): boolean {
  const { predicates, marks, force: own, clause } = frame;
  if (marks.has('later') || clause.joint === 'or' || !predicates.every((predicate) => isTalk(verbsOf(predicate))
    && partsOf(predicate, 'if').length === 0)) return false;
  const namesNothing = (predicate: Predicate): boolean => wordsIn(partsOf(predicate, 'object', 'in', 'to', 'for')).every((token) => has(token, 'pronoun'));
  // In "make a plan only for the API" and "propose the title only", "only" is not about the verb.
  const limitsVerb = has(firstWord(clause.tokens), 'cue:only') || (has(clause.tokens.at(-1), 'cue:only') && predicates.every(namesNothing));
  const force = own === 'restrict' && !limitsVerb ? 'request' : own;
  // "Just tell me where to look" is as often impatience as a limit, and "what you just added" tells when.
  const just = marks.has('just') && !clause.tokens.some((token, at) => has(token, 'mark:just') && (isPast(clause.tokens[at + 1]) || has(clause.tokens[at + 1], 'is')));
  const exclusive = (just && (isForATime(marks) || speaksOf(frame, 'account'))) || force === 'restrict';
  // "Only respond to known commands" picks what is answered.
  if (force === 'restrict' && predicates.some((predicate) => !wordsIn(partsOf(predicate, 'to')).every((token) => has(token, 'pronoun', 'article', 'doubt')))) return false;
  const onlyTells = (predicate: Predicate): boolean =>
    verbsOf(predicate).includes('tell') && (comesBeforeWork(predicate) || (exclusive && partsOf(predicate, 'in').length === 0));
  return predicates.some((predicate) => (force === 'restrict' && namesNothing(predicate)) || onlyTells(predicate));
}

/** "I prefer the first", "I prefer 2" */
const isPick = (body: readonly Token[]): boolean => anyHas(body, 'answer:pick') || (body.length === 1 && /^([a-e]|\d)$/i.test(body[0]?.text ?? ''));

function ban(frame: Frame, context: Context): Rule | undefined {
  const { predicates, force, cue, ifGrounded } = frame;
  // The condition of "never amend or rebase once it is pushed" is for both.
  const condition = predicates.slice(-1).flatMap((last) => partsOf(last, 'if', 'before', 'without'));
  const found = join(predicates.map((each, at) => {
    const predicate = at < predicates.length - 1 ? { ...each, phrases: [...each.phrases, ...condition] } : each;
    const obligations = conditioned(predicate, context);
    return obligations.length > 0 ? terms(obligations) : banned(predicate, vouching(predicate, context));
  }));
  // "No user_id in the response" reports. "No floats for money" and "no emoji in your answers" do not.
  const placed = predicates.some((predicate) => partsOf(predicate, 'in', 'to').length > 0);
  if (ifGrounded && placed && (cue === 'no' || cue === 'stop') && found.checks.some((check) => 'near' in check)) {
    return frame.marks.has('please') || (speaksOf(frame, 'talk') && found.checks.every(({ kind }) => kind === 'construct')) ? rule('constraint') : undefined;
  }
  if (cue === 'mine') {
    const isTheUsers = found.checks.length > 0 && found.checks.every((check) => check.kind === 'act' && THE_USERS.includes(check.act));
    return isTheUsers ? { ...found, role: 'constraint' } : undefined;
  }
  if (force === 'contrast' && detailsTask(frame, context, found.checks)) return undefined;
  // To "forget the commit" is to be spared it.
  if (cue === 'reject' && !speaksOf(frame, 'verdict') && found.checks.some(({ kind }) => kind === 'act' || kind === 'read-only')) return undefined;
  const complains = anyHas(frame.clause.tokens, 'symptom') && !(isVerb(frame.clause.tokens[0]) && !frame.clause.tokens[0]?.inflected);
  // "The app is frozen", "still no change"
  if (ifGrounded && frame.marks.size === 0 && isReadOnly(found.checks) && complains) return undefined;
  return found.checks.length > 0 || banSteers(frame, context) ? { ...found, role: force === 'ban' ? 'constraint' : 'avoid' } : undefined;
}

/** A plain command is a rule when it chooses a tool, orders two acts or is meant to last. */
function standing(frame: Frame, context: Context): Rule | undefined {
  const { predicates, marks, verbs, clause: { tokens } } = frame;
  const role = verbs.includes('choose') || (marks.has('always') && predicates.every(({ heads }) => heads.length === 0)) ? 'decision' : 'constraint';
  const checks = [...predicates.flatMap((predicate) => [...chosen(predicate, context, false), ...ordered(predicate)]), ...messageForm(frame)];
  if (checks.length > 0) return rule(role, checks);
  // An option that is picked becomes a decision in the option's own words.
  if (verbs.includes('behave') || anyHas(tokens, 'answer:pick')) return undefined;
  return lasts(frame) || (role === 'decision' && choiceSteers(frame, context)) ? rule(role) : undefined;
}

function ruleIn(frame: Frame, context: Context): Rule | undefined {
  const { force, predicates, clause, body, hearsay } = frame;
  if (force === 'hold' || ((force === 'request' || force === 'restrict') && holds(frame))) return rule('constraint', [{ kind: 'read-only' }]);
  switch (force) {
    case 'ban': case 'reject': case 'contrast': return ban(frame, context);
    case 'request': case 'require': return standing(frame, context);
    case 'prefer': return body.every((token) => isAside(token) || has(token, 'pronoun')) || isPick(body) ? undefined : rule('preference');
    case 'keep': {
      const found = join([...predicates.map((predicate) => preserved(predicate, context)), terms(messageForm(frame))]);
      return found.checks.length > 0 || keepingSteers(frame) ? { ...found, role: 'constraint' } : undefined;
    }
    case 'restrict': {
      const found = join(predicates.map((predicate) => restricted(predicate, context)));
      return found.checks.length > 0 || restrictionSteers(frame) ? { ...found, role: 'constraint' } : undefined;
    }
    case 'remark': {
      const prescribes = has(clause.tokens[0], 'noun:prefix') || anyHas(clause.tokens, 'modal', 'mark:please');
      const checks = !hearsay && prescribes && !anyHas(clause.tokens, 'cue:mustNot') ? messageForm(frame) : [];
      return checks.length > 0 ? rule('constraint', checks) : undefined;
    }
    default: return undefined;
  }
}

/** The rule that a frame gives, if any. One that is hedged or conditional only steers. */
export function ruleOf(frame: Frame, context: Context): Rule | undefined {
  const { sentence: { listed, heading }, clause, hearsay } = frame;
  const underRules = listed && clause.joint === 'start' && !hearsay && !context.file && heading?.tokens.some((token) => has(token, 'rules'));
  const found = ruleIn(frame, context) ?? (underRules && !frame.verbs.includes('behave') ? rule('constraint') : undefined);
  if (found?.checks.length === 0 && (isSpecification(frame) || isIdle(frame))) return undefined;
  if (found && frame.marks.has('hedge')) return rule('preference');
  if (found && isDoubtful(frame, context, found.checks)) return rule(found.role);
  return found && context.file ? { ...found, checks: plainlyWritten(frame, context, found.checks) } : found;
}
