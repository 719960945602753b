import type { Themes } from '../language';
import { PROCESS, TECHNICAL_PROCESS } from './english-process';

/** Developers use these names in every language, so each table inherits them. */
export const TECHNICAL: Themes = {
  ...TECHNICAL_PROCESS,
  work: 'api, apis, backend, frontend, sql, orm, cli, sdk, css, html, js, ts, json, yaml, script[s], readme, changelog, prd, roadmap, '
    + 'seed[s], ci, repo[s], monorepo, endpoint[s], hook[s], helper[s], util[s], wrapper[s], middleware, refactoring, linting, '
    + 'framework[s], stack, auth, env, typings, props',
  method: 'tdd, bdd, ddd, kiss, yagni, (camel|snake|kebab|pascal) case, camelcase, snake_case, pascalcase, semver, gitflow, clean code, '
    + 'best practice[s]',
  tool: 'mcp, sdk, cli, orm, framework, plugin, subagent[s], sub agent[s], worktree[s], docker, gh, context7, liveview, python, rust, '
    + 'golang, javascript, css modules, flexbox, server action[s], server component[s], feature flag[s]',
};

const YOU = '(you|u|we)';
const WORKS = '(add|change|edit|modify|update|touch|write|create|make|implement|build|fix|refactor|run|test|commit|push|work|use|ask)';
const WORKING = '(adding|changing|editing|modifying|updating|touching|writing|making|implementing|building|fixing|refactoring|testing'
  + '|committing|pushing|merging|coding|working|doing|proceeding|continuing|moving on|starting|planning|going)';
const STEP = '(step|task|subtask|sub task|phase|change|edit|commit|feature|fix|milestone|iteration|response|answer|reply|pr)';
const WAY = '(pattern|patterns|approach|convention|conventions|structure|architecture|logic|code style|coding style|naming|stack|technique|mechanism)';
const PARTS = '(code|helper|helpers|component|components|function|functions|method|methods|utils|utilities|library|libraries|types|hooks|infrastructure)';
const NOTES = '(memory|memories|claude.md|agents.md|gemini.md|rules|cursor rules|.cursorrules|.cursor/rules|policy|instructions)';
const TONGUE = '(english|plain english|spanish|german|french|czech|chinese|portuguese|italian|dutch|polish|russian|japanese|korean|arabic)';

export const THEMES: Themes = {
  ...PROCESS,
  work: 'api key[s], new code, typed, in the background, background (job|jobs|task|tasks|process|processes), follow (up|through), user facing, '
    + 'the (code|solution|implementation), '
    + '(the|your|any) fix, fixes, shortcuts, secrets, code, coding, codebase, implementation[s], implementing, architecture, '
    + 'structure, logic, abstraction[s], layer[s], function[s], '
    + 'method[s], class, classes, component[s], module[s], type[s], interface[s], variable[s], import[s], file[s], folder[s], directory, '
    + 'directories, test[s], testing, doc[s], document[s], documentation, spec[s], specification[s], requirement[s], plan[s], task[s], '
    + 'todo list, commit[s], branch, branches, migration[s], schema, database, query, queries, library, libraries, dependency, '
    + 'dependencies, package[s], technology, technologies, tool[s], tooling, model[s], change[s], diff[s], scope, approach, solution[s], '
    + 'behavior, behaviour, functionality, feature[s], compatibility, workaround[s], hack[s], fallback[s], legacy, boilerplate, '
    + 'duplication, hardcoded, hard coded, hardcode, error handling, errors, exceptions, (old|existing) data, server, strategy, '
    + 'validation, mock[s], stub[s], placeholder[s], agent[s], context window, setup, environment[s], convention[s], pattern[s], comments, '
    + 'naming, (file|class|function|variable|type) name[s], files names, filename[s], (user|use) (story|stories|case|cases)',
  product: 'button[s], modal[s], dialog[s], popup[s], pop up[s], dropdown[s], tooltip[s], sidebar, navbar, menu[s], tab bar, toolbar, '
    + 'banner[s], badge[s], card[s], icon[s], label[s], checkbox, checkboxes, selector[s], picker, autocomplete, text field[s], input[s], '
    + 'form[s], page[s], view[s], row[s], header, footer, title[s], font[s], color[s], colour[s], background, border[s], padding, '
    + 'margin[s], width, height, animation[s], spinner, flicker, scroll, scrolling, scrollbar, hover, click[s], clicking, clicked, tap[s], '
    + 'the cursor, visible, hidden, display, displayed, shown, sorted, sort order, filter[s], user[s], customer[s], guest[s], visitor[s], '
    + 'admin[s], player[s], account[s], cart, invoice[s], payment[s], price[s], orders, booking[s], email[s], sms, notification[s], '
    + 'photo[s], image[s], video[s], currency, login, warning, red, blue, yellow, orange, grey, gray, black, white, bold',
  runtime: 'transaction[s], txn, tx, savepoint, rollback, offset[s], queue, buffer, batch, array, payload, record[s], event[s], consumer, mutex',
  method: "(tabs|spaces) for (indentation|indenting), one by one, 1 by 1, in a worktree, (doesn't|does not|don't|do not|won't) (affect|break|impact|regress), "
    + 'same (styling|style), red/green, (want|like) to keep, (make it|make them|keep it|be) reusable, (has|have|needs) to support, '
    + 'test (driven|first), (write|add|create) [a|the] [failing] (test|tests) first, (start|starting) with [a] [failing] (test|tests), '
    + 'red green, idiomatic, (british|american|australian|canadian|uk|us) (spelling|english), '
    + `(existing|established|current|same|similar|usual|standard|common|normal) ${WAY}, `
    + `(normal|usual|standard) [dev|development] (process|workflow), same ${PARTS}, (use|using|leverage|extend) [the|our|an] existing, `
    + "make use of, we (have decided|decided) to use, we've decided to use, "
    + 'reuse, re use, reusing, (like|as|way|how) (we|you) [already] (do|did|have done|handle), like (everywhere else|the others), '
    + 'as (a|the|your) (template|reference|guide|example|blueprint|starting point), naming (convention|conventions|scheme), '
    + 'backward[s] (compatible|compatibility), type safe, strictly typed, strongly typed, strict (types|typing|mode), '
    + 'separation of concerns, single responsibility, (one|1) (step|task|thing|file|change|question|questions|phase|test|issue) at a time, '
    + 'one at a time, (small|atomic|separate|logical|incremental|granular) (commits|steps|prs), '
    + '(minimal|minimum|minimize|minimise|smallest|least|fewest|surgical) [possible] [amount of|number of] (change|changes|code|diff|edits|fix|dependencies|technologies), '
    + 'as (simple|small|minimal|little|few|least) (as possible|code|changes), '
    + '(simplest|easiest) [possible] (thing|solution|approach|way|implementation|fix), nothing (fancy|complicated|exotic|clever), '
    + 'best (pratice|practise|practises), over engineering, overengineering, (fix|address|solve) the root cause, still pass, still passes, '
    + 'still passing, without (breaking|touching|changing|modifying|making [any] [other] changes), cut corners, [in] (a|its own) (new|separate|fresh) worktree, '
    + '(work|working|do it|do this) (on|in) a (new|separate|feature) branch, '
    + `(commit|committing) [on|after|for] (each|every) ${STEP}, (commit|committing|testing|documenting) [fixes|changes|it|them] as (you|we) go, `
    + `(while|by) not (changing|modifying|breaking|touching), (each|every) (pr|commit|fix|issue) separately, same [way] (as|like) (we|you|elsewhere|the other|in the other), do the same as, `
    + '(use|reuse) what (is|we) [already] (there|have), as the others do, (prefix|suffix) (all|the|test|new|private), '
    + 'name (the|all|new) (files|tests|functions|branches), table driven, early return[s], pure function[s]',
  heed: 'follow, following, adhere to, adhering to, adherence to, conform to, comply with, respect, obey, honor, honour, abide by, '
    + 'stick (to|with), mirror, mimic, match, matching, (consistent|consistently|aligned|in line|in keeping) with, according to, '
    + 'as (defined|described|specified|outlined) in, apply, use, using, keep to, go by',
  standard: 'the style of, surrounding code, convention[s], guideline[s], guidance, standards, style guide, styleguide, '
    + '(code|coding) (style|standard), pattern[s], '
    + 'principles, (the|our|my|these|project|cursor) rules, (folder|file|project|directory|code) structure, architecture, design system, '
    + '(design|theme) tokens, playbook, workflow, claude.md, agents.md, contributing.md, the rest of the (code|codebase|project|app)',
  principle: "make sure [that] we (don't|do not|never), (this|that) file and (this|that) file only, (should|must) have no (dependencies|deps|side effects), "
    + "(in|for|be) a (separate|follow up|later|different) pr, (that's|that is|this is) out of scope, "
    + '(is|are|be|as|remains|stays) [the|our|your|a] [single|only|binding|ultimate] source[s] of truth, '
    + '(our|the|my) (rule|convention|policy|practice) [here] is, (is|are|as) [the] authoritative, (take|takes) precedence, '
    + 'has the (last|final) word, is binding, '
    + '(must|should|has to|have to|needs to) (keep working|still work|still pass|continue to work|not break|not regress), '
    + "(mustn't|shouldn't) break, (must|should|has to|needs to) work without, one (commit|pr|branch) (per|for each), "
    + '(is|are) (handled|done|run|managed) by me, can stay (as is|as it is|as they are|the same), '
    + '(must|should|has to|have to) [all] (live|go|be placed|be kept) (in|under), remember (this|that) for [the] (future|next time), '
    + '(must|should) be (named|prefixed|suffixed|spelled), '
    + '(must|should|has to|have to) (reflect|go through|be used), (is|are) [always] preferred, '
    + "(belong|belongs) (in|under), (don't|do not) work on (it|this|that|anything|other|main|master)",
  upkeep: 'covered, tested, documented, up to date, uptodate, updated, in sync, synced, current, green, pass, passes, compiles, '
    + 'passing, working, clean, tidy, compiling',
  recurring: `(when|whenever|every time|each time|any time|anytime|everytime) (you|u) ${WORKS}, `
    + `(whenever|every time|each time|any time|anytime) we ${WORKS}, (when|whenever|while) ${WORKING}, `
    + `before (you|u) (start|begin|do|code|proceed|continue|move on|answer), before (you|u) ${WORKS}, before ${WORKING}, `
    + `before any (coding|changes|code|work), (after|before|with|for|at the end of) (each|every) ${STEP}, `
    + `as ${YOU} (go|go along|progress|work|build), along the way, at all times, all the time, `
    + '(throughout|during) [the] (development|project), from now on, going forward, next time, once a (decision|task|step) is, '
    + '(for|in) (every|each|any|all) [new] (test|tests|function|functions|endpoint|endpoints|commit|commits|migration|migrations), '
    + `whenever, every time, each time, before using, (everything|anything|whatever) (you|u) ${WORKS}, if (you|u) ask, `
    + "(if|when) (you are|you're) (not sure|unsure|in doubt|stuck), (if|when) (anything|something)",
  conduct: '(come|get|circle) back to me, for (my|our) (review|approval|sign off|confirmation), (with|after|get) my (approval|permission|sign off), '
    + 'remember (that|we|this is|i), be (careful|mindful) (with|about|of), (keep|bear) in mind [that] (we|i|this), '
    + '(stop|quit|enough) [it] with (the|all|this|that|these|those|your), try to (keep|avoid), give me [some] options first, '
    + 'ask [me] [any|some] [clarifying|follow up|more] questions, ask me (if|when|first|before|for), '
    + "ask (if|when) [you are|you're] (unsure|unclear|in doubt), check (in|back) with me, check with me, wait for (my|me to), "
    + 'let me (review|approve|decide) [it|this] (first|before), (see|approve) your (plan|proposal|proposed changes), '
    + 'be (brief|concise|terse|honest|direct|critical|blunt|thorough|pragmatic|proactive|skeptical|specific|precise|conservative|cautious|systematic), '
    + `(answer|reply) (in|briefly|only with), confirm with me, run (it|that|them) (by|past) me, push back, challenge me, `
    + `(answer|respond|reply|speak|talk|explain|write) [to me] [only] in ${TONGUE}, `
    + `(comments|commits|messages|docs|names|code|texts|strings|everything) [should be|must be] in ${TONGUE}, `
    + '(discuss|plan|talk) [it|this] [with me] first, first (discuss|ask|explain|plan), wait for me, wait (until|till) (i|we), '
    + 'be (less|more), (talk|speak) to me (like|as), go step by step, explain [it] (like|as if), '
    + '(double check|verify|test) your (work|changes), verify before, no [more|further] questions, stop telling me, (running|run) it by me',
  talk: '(your|the) (response|answer|reply|explanation|summary|output), responses, answers, replies, explanations, summaries, plans, '
    + 'commit message[s], pr description[s]',
  manner: 'simple, simpler, simplicity, small, minimal, minimalistic, short, shorter, brief, concise, succinct, terse, readable, '
    + 'readability, focused, surgical, lean, lightweight, consistent, dry, strict, modular, maintainable, maintainability, testable, '
    + 'straightforward, conversational, high level, to the point, scrappy, agnostic, decoupled',
  tool: 'library, libary, lib, package, module, crate, gem, tool, skill, agent, api, model, script, helper, component[s], hook[s], '
    + '(built in|builtin|native|stdlib)',
  scope: '(focus|focusing|concentrate) (only|just|solely) on, (just|only|solely) (focus|concentrate) on, (stay|staying) [laser] focused on, '
    + '(is|are) (out of|not in) scope, (leave|save|keep) (it|that|this|them|those) for later, '
    + '(it|this|that|them) (just|only) (in|for|on|inside|under), (just|only) for, only under, (and|but) nothing (else|more), '
    + '(this|that|one) file only',
  waiver: "we (will not|won't|don't|do not) support, "
    + "no need (to|for), (we|you|u|i) (don't|do not) [actually|really] (need|have to), (i|we) (don't|do not) think (we|you) need, "
    + "(don't|do not) (worry|care) about, (i|we) [really|just|definitely|still|also] (don't|do not|never) [really|actually] want, "
    + "(i'm|i am|we're|we are) not (interested in|a fan of), "
    + "(i|we) (don't|do not) (like|prefer), (i|we) dislike, (we're|we are) not (using|going to use), "
    + "(is|are) not (needed|necessary|required|a concern|important), (isn't|aren't) (needed|necessary|required|a concern)",
  memo: `(add|save|put|write|note|record|store) [this|that|it|this rule|a rule|a note] (to|in|into) [your|the|my|our] ${NOTES}, `
    + `(update|edit) [your|the|my|our] ${NOTES} (that|so), (new|another) [standing] rule, decision, (make|add|write) a cursor rule, for future reference`,
  secret: 'secret[s], api key[s], credentials, private key[s], access token[s]',
  deferral: '(later|afterwards|another time|some other time), (in|for) a (later|future|follow up) (phase|step|version|release|iteration|session)',
  verdict: "(i|we|i've|we've) [have|already] (tried|ruled out|rejected|decided against|decided not to|gave up on), (i'm|we're|i am|we are) not planning",
  account: 'explain, describe, propose, suggest, discuss, brainstorm, outline, tell me why, walk me through',
  focus: '(focus|concentrate) on',
  needed: 'needed, necessary, required',
  intent: "(i'll|i will|we'll|we will|we can|i'm going to|i am going to|i'm gonna|let me|i'd like to|i would like to|i prefer to|i'd rather)",
  alone: 'myself, manually, by hand, on my own, on my (end|side)',
  every: 'the (code|solution|implementation), new code, everything, all, every, each, any, always, everywhere, '
    + '(across|throughout) the (codebase|project|repo|monorepo)',
};
