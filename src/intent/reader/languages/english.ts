import type { Language } from '../language';
import { REPLIES, SAYINGS } from './english-replies';
import { THEMES } from './english-themes';
import { PART, THINGS, UNCOMMITTED } from './english-things';

const ME = '(me|us|the user)';
const NOT = "(don't|do not|donot|dnt)";
const BE = "(is|are|it's|that's|they're|remains|remain|stays|stay)";
const HERE = '(repo|repository|project|codebase|code base|monorepo)';
const SETTLES = "(i would|i'd|i'd like to|we will|we'll|we're going to|we are going to) (go with|stick with|stick to), "
  + "(we're|we are|i'm|i am) (going|sticking) with, (we|i) (chose|picked|decided on|settled on), "
  + "(we're|we are) (switching to|moving to|standardizing on|standardising on), (i|we) want to (stay|stick) with, "
  + "(we're|we are|you will|you'll) (going to use|be using)";
const ON_REQUEST = '(when|if|after|once) (i|we|the user) [explicitly|specifically] (say|says|ask|asks|tell|tells|approve|approves|confirm|confirms|request|requests) '
  + '[so|you|you to|it|for it|to], (when|if) [explicitly|specifically] (asked|told|requested|instructed) [to|to do so|by the user|by me], on [my] request';
const LEAVE = '(permission|approval|ok|okay|consent|go|go ahead|green light|say so|sign off|confirmation)';
const NEEDS_LEAVE = `(need|needs|require|requires) my [explicit] ${LEAVE} [first]`;
const FOREIGN = 'external, third party, 3rd party, outside';
const SELECTORS = 'pinned, marker[s], decorator[s], clause[s], casts, pattern[s], style, business, workaround[s], call[s], chain[s], statement[s], block[s], '
  + 'keyword, annotation[s], usage, command[s], syntax, operator[s], element[s], tag[s], directive[s], flag, option, approach, solution, raw, native, '
  + 'public, exported, local, dev, side, content[s], response, json, api, cli, hook, macro, builtin, attribute[s]';
/** Singular nouns that people ban in their everyday sense, and that would otherwise pass for a package or a program. */
const ORDINARY = 'jargon slang lingo fluff filler hype humor humour sarcasm flattery prose language english grammar vocabulary tone voice tense '
  + 'passive shorthand uppercase lowercase italic emphasis hyphen dash apostrophe profanity metaphor hyperbole boilerplate legacy fallback '
  + 'guesswork pseudocode trickery overhead memory money internet network hardware software knowledge history intuition judgement judgment '
  + 'whitespace space gradient shadow purple pink green brown gray grey dark bright caps people';

export const english: Language = {
  sampled: true,
  mistyped: "dont not never touch modify change delete remove install commit avoid without alone leave instead please except anything dependencies rename "
    + "always remember actually before ensure changes packages just should want prefer proceed approved",
  shorthand: 'u you, ur your, urself yourself, r are, w with, w/ with, w/o without, rn right now, b4 before, abt about, sry sorry, tmrw tomorrow, nothin nothing',
  inflect: (verb) => {
    const stems = [verb.replace(/e$/, ''), verb + verb.slice(-1)];
    return {
      // Without its apostrophe, "let's" would pass for a form of "let".
      does: verb === 'let' ? [] : [verb.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(?<=ch|sh|s|x|o)$/, 'e').concat('s')],
      doing: stems.map((stem) => `${stem}ing`),
      done: [...stems.map((stem) => `${stem}ed`), ...(verb.endsWith('y') ? [verb.replace(/y$/, 'ied')] : [])],
    };
  },
  commonNoun: new RegExp(`([^su]s|ing|[st]ion|ment|ly|ed|ness|ology|\\w{4}(ity|ance|ence|ism)|^(${ORDINARY.replaceAll(' ', '|')}))$`, 'i'),
  mayUse: 'you can use',
  themes: THEMES,
  sayings: SAYINGS,
  words: {
    'cue:ban': `don'ts, stay on (this|the current|the same) branch, ${UNCOMMITTED}, (don't|do not) [even] think (about|of), would you mind not, you (don't|do not) get to, `
      + `(i|we) (really|definitely|just|still|absolutely) (don't|do not) want you [to], `
      + `(which|that) you (shouldn't|should not|must not|mustn't|can't|may not), `
      + `hold off [on|with], ${NOT} [you dare|even|ever|go|you go|try to|bother], do not ever, avoid, refrain from, `
      + `(i|we) ${NOT} want you [to], (i'd|i would) (rather|prefer) [that] (you|we) (didn't|not|don't), `
      + '(make sure|be sure|be careful|take care|remember|try) (not to|to not|to never|never to), make sure you (don\'t|do not|never), '
      + `(i|we) [already|just] (told|asked) you (not to|to not|to never|to stop), (you're|you are|your) not (allowed|permitted|supposed) to, `
      + "(you|we) (must|should|may|can|shall) (not|never), (you|we) (mustn't|shouldn't), you (can't|cannot), "
      + 'under no circumstances [should you|are you to], on no account, not allowed to, let\'s not, (can|could|would) (you|we) [please] not',
    'cue:not': "never [ever], please not, not, (i|we) (never|don't|do not) (want|wish|intend|plan) to, (i'd|i would) (rather|prefer) not [to], "
      + "(we're|we are) not (going to|gonna), (i|we) (would not|wouldn't) like to, (i'd|i would) like (to not|not to), (i'm|i am) not willing to",
    'cue:stop': "stop, quit, (we're|we are) (not|no longer|done|moving away from|getting rid of|phasing out), why do you keep",
    'cue:weCannot': "we (won't|will not), we (can't|cannot|aren't allowed to|are not allowed to), (we're|i'm) not (allowed|supposed) to",
    'cue:mine': "(i'll|i will|let me|i|i'm going to|i want to) (handle|do|take care of|deal with)",
    'cue:mustNot': '(doesn\'t|don\'t|does not|do not|never) (get|gets), (isn\'t|aren\'t) to be, '
      + '(is|are) not (supposed|meant) to [be], (won\'t|will not) be, (must|should|shall|may) (not|never) [ever] [be|get], '
      + '(mustn\'t|shouldn\'t) [ever] [be|get], (is|are) (not|never) to be, (is|are) not allowed to [be], better not',
    'cue:cannot': "(can't|cannot|can not|can never) [be]",
    'cue:no': `(i|we) (really|definitely|just|still|absolutely) (don't|do not) want [to see], (i|we) (don't|do not) want to find, `
      + `(i|we) never want to see, (go|going) cold turkey on, (i'm|we're|i am|we are) (done with|sick of|tired of|allergic to), `
      + `there (must|shall) be no, lay off [the], no, zero, no more, not a single, none of (that|this|those|these|your), nothing, enough with, `
      + `(i|we) ${NOT} want [to see], (i|we) want no, (ban|banned|forbidden|prohibited|disallowed), (i|we) (hate|can't stand)`,
    'cue:without': 'without, with no, with zero',
    'cue:askFirst': `(ask|check with) [${ME}] first, [always] (ask|confirm) [with] [${ME}] [first|for permission] before [you], `
      + `[always] check (with ${ME}|first|with ${ME} first) before [you], `
      + `[always] (get|wait for) [my] ${LEAVE} [first|each time|every time] before [you], wait for me before [you]`,
    'cue:insteadOf': 'instead of, rather than, in place of, as opposed to',
    'cue:reject': `(i'm|we're|i am|we are) not planning (on using|to use), (which|that) rules out, rules out, forget [about], `
      + `not (doing|going with|gonna use|going to use), (scrap|ditch), `
      + `(i|we|i've|we've) [have|already] (ruled out|rejected|decided against|decided not to use|gave up on), (i|we) already tried`,
    'cue:untouchable': `(is|are) never (edited|changed|modified|touched) by hand, `
      + `(is|are) the (one|only) (thing|file) you (can't|cannot|must not|shouldn't|may not) (change|touch|edit), `
      + `code freeze on, as (read only|readonly|frozen|off limits|immutable), (is|are) (read only|readonly) (to|for) you, `
      + `[${BE}] [strictly|completely|totally|all|both|also|still] (off limits|hands off|untouchable|out of bounds|sacred|immutable|not yours [to `
      + `touch]|out of scope|a no touch zone), `
      + `${BE} (frozen|locked [down]|read only|readonly|final|set in stone), hands off [of], `
      + `(keep|get) your (hands|mitts|paws|fingers|grubby hands) (off|out) [of], `
      + `(is|are) (none of your business|not your (problem|concern)|someone else's|a no go (zone|area)|radioactive|holy)`,
    'cue:needsLeave': NEEDS_LEAVE,
    'cue:regretted': '(it|that|which) was (a mess|a disaster|a nightmare|a pain|terrible|awful|horrible|too slow|too heavy|too flaky), [i|we] hated it',
    'cue:likewise': 'so (is|are), [the] same goes for, same (for|with), ditto [for], likewise [for], neither (is|are)',
    'cue:shun': '(don\'t|do not|never) go ([anywhere] near|into), (i|we) (don\'t|do not) want you [anywhere] near, [go] nowhere near, '
      + '(i\'d|i would) (stay away from|avoid), try to stay away from, (stay|keep) (away from|out of|off [of]|clear of), steer clear of, leave out, '
      + '(do|get by|manage|make do) without',
    'cue:forbidden': `(is|are) not a (fix|solution), (is|are) (my job|mine to (run|do)|my call|ruled out), `
      + `(is|are) (a no|unacceptable|not on the menu|not welcome|out of bounds here|a no no), (has|have) no (place|business being), `
      + `(don't|doesn't|do not|does not) belong, `
      + `(won't|will not) (be accepted|fly|pass review|get merged), (is|are) something (we|you) (don't|do not|must not|never|should never) (do|use), `
      + `(should|must) (not|never) (come back|appear|show up), shouldn't (come back|appear|show up), (is|are) not the (answer|fix|solution), `
      + `(isn't|aren't) (the|a) (answer|fix|solution), = no, `
      + `${BE} [strictly|completely|totally|all|both|also|now] `
      + `(forbidden|banned|prohibited|not allowed|not permitted|disallowed|not ok|not okay|not acceptable|a no go|a hard no|verboten|off the table), `
      + `(isn't|aren't) (allowed|permitted|ok|okay|acceptable)`,
    'cue:rejected': "(is|are|was) a (bad|terrible|poor) (idea|fit|choice), "
      + "(is|are) [way|total|complete] (overkill|out|too heavy|too much|a non starter|not an option|not happening|out of the question|a "
      + "no), (isn't|aren't) an option",
    'cue:stays': '(is|are) staying, (has|have|needs) to survive, must survive, comes through, [must|should|has to|have to|needs to|need to] (stay|remain), '
      + 'stays, remains, (must|should|has to|have to|needs to|need to) be (kept|preserved|left)',
    'cue:fine': `i (don't|do not) care, i couldn't care less, (wouldn't|would not|might not) be (so|too|that) bad, included, excepted, (is|are) (exempt|the exception|an exception), `
      + `(is|are|being|that's|it's) the (one|only|sole) exception, being the exception, `
      + `${BE} [totally|perfectly|all|also|now|actually|probably|completely] (fine|ok|okay|allowed|welcome|alright|acceptable|permitted|fair `
      + `game|approved|unlocked|unfrozen|back on the table|cool|open), `
      + '(is|are) no longer (off limits|frozen|banned|forbidden|locked), (isn\'t|is not|aren\'t) (off limits|frozen|banned) [anymore], '
      + 'can be (changed|edited|modified|used|touched|deleted|removed|renamed|updated|added|skipped), can (change|go), (is|was) lifted',
    'cue:keep': '(hang|hold) on to, keep, leave, preserve, maintain, retain, keeping, leaving, preserving, '
      + '(while|whilst) [still|also] (keeping|leaving|preserving|maintaining|retaining)',
    'cue:only': '[you can|you may|you should|you must] only, (youre|you are) only (allowed|permitted) to, and nowhere else, nowhere else, '
      + 'exclusively, solely, nothing but',
    'cue:confine': '(i|we) only want (changes|edits) (in|inside|under), (the|your) scope is, (stay|stick|remain) [strictly] (in|inside|within|to|with), '
      + '(limit|restrict|confine|scope) [the scope|scope|yourself|your changes|the changes|changes|your edits|edits|your work|the work|this|it] to, '
      + '(changes|edits) [are] (limited|restricted|confined) to, [all] (changes|edits|work) (go|goes|belong|are|stay|stays|must be|should be|must stay|should stay) (in|inside|within|under), '
      + '(all|only) (changes|edits) (in|inside), '
      + 'the only (file|files|folder|directory|thing|place) [that|you] (can|may|should|need to|needs to|are allowed to|i want you to|to) '
      + '(touch|edit|change|modify) (is|are), focus only [on]',
    'cue:require': '[you] must, you shall, you (have|need) to, make sure [to|you], be sure (to|you), ensure [you], (is|are) (required|mandatory)',
    'cue:prefer': "prefer, (i|we) prefer, (i|we) like (to keep|to use|using|to have), (rather|better|better to) use, "
      + "(i'd|i would) (prefer|rather), favor, favour",
    'cue:permit': "(the|one) [one|only|sole] exception (is|being), i (never said|didn't say|did not say) [that] you (couldn't|can't|could not), "
      + "(you (no longer|don't|do not) (need|have)|[there's|there is] no need) to (avoid|stay out of|stay away from|keep out of), you get one, "
      + "(you|we) (can|may|could) [now|also|just], feel free [to], "
      + "(you're|you are|your) (free|allowed|welcome|ok|cleared|good) to, [it's|it is] [now] (ok|okay|fine|alright|safe) [now] (to|if you|for you to), "
      + "go ahead (and|with), (i|we) (allow|permit|approve|authorize) [you to], (i'm|i am) (allowing|permitting|approving), you have [my] permission to, "
      + "(i'm|i am) (fine|ok|okay) with, i don't mind [if you], (make|making) an exception for, exception for, green light (on|for|to)",
    'cue:retract': '(that|the) (rule|restriction|ban) (no longer applies|is gone|is off|is lifted|doesn\'t apply anymore), '
      + '(forget|ignore|disregard|scratch|never mind|nevermind|nvm) (what i said|my rule|the rule|that rule|my earlier rule|my note) '
      + '[earlier|before] [about|on|against], '
      + '(forget|ignore|disregard) my (last|previous) (message|prompt|instruction), (i take|taking) (that|it) back [about], (scratch|disregard) that, '
      + '(lift|lifting|drop|dropping|remove|cancel|i lift) (the|that|my) (ban|rule|restriction|freeze) [on|about|against], '
      + '(forget|ignore|drop|lift|lifting|scrap|scratch|never mind|nevermind) (the|that|my) no, (i was wrong|changed my mind) (about|on), unfreeze',
    'cue:remind': `${NOT} forget [to|about], we still (have|need) to, remind (me|us) to, remember to, todo, before (you finish|you're done|finishing)`,
    'cue:readOnly': `(i|we) (just|only) (want|need) (an|a|the|your|some) (explanation|answer|opinion|diagnosis|review|plan|analysis|thoughts|advice|report), `
      + `(this is|it's) [just|only] a (question|review|discussion), (this is|it's) a read only (review|audit|task|investigation|session), `
      + `just a question, (just|only) asking, `
      + `hold off on any (changes|edits), [stay in] read only [mode], readonly, hold all (changes|edits), look but ${NOT} touch, hands off the keyboard, `
      + `[this is] (plan|planning|analysis|review|discussion|research|investigate|investigation|diagnosis|explanation|advice|answer|audit|questions) only`,

    'verb:change': 'set, refresh, regen, touch, edit, modify, change, alter, update, overwrite, tweak, patch, adjust, hand edit, hand edited, '
      + '(mess|tamper|fiddle|screw|fuck|play) [around] with, work (in|on|inside), '
      + 'write (to|into|over), make [any|a|a single|any more|the] (change|changes|edit|edits|modifications) [to], do any (changes|edits) [to], '
      + '(changes|edits|modifications|modification) [to], overwritten, regenerate',
    'verb:write': 'write, written, save',
    'verb:create': 'stick, add, create, introduce, make, generate, put, insert, include, leave, sprinkle, scaffold, open, cut, define, declare, '
      + 'append, (throw|stick|slap|sneak|chuck|toss) [in], litter',
    'verb:delete': 'bin, trash, retire, go away, take (it|them|that) out, delete, remove, drop, erase, wipe, nuke, destroy, purge, '
      + 'prune, strip, uninstall, get rid of, (rip|take|tear) out, throw (away|out), blow away, clear, lose, deletions',
    'verb:rename': 'rename',
    'verb:move': 'move, relocate',
    'verb:break': 'break, broken, breaking changes [to]',
    'verb:replace': 'replace, swap [out], (migrate|move|switch) (off|away from|from)',
    'verb:use': 'access, import from, pass, use, import, call, require, try, suggest, (rely|depend) on, reach for, '
      + '(bring|pull|drag) in, (go|stick) with, (switch|resort|fall back|go back) to, adopt, reintroduce, bring [back], do, slip in, '
      + SETTLES,
    'verb:choose': 'go back to, let\'s stick with, let\'s go with, (this|our) (repo|repository|project|codebase|monorepo) uses, use, '
      + `(go|stick) with, switch to, adopt, rely on, ${SETTLES}`,
    'verb:mention': 'mention, credit, reference, name',
    'verb:run': 'run, execute, start, launch, invoke, trigger, rerun, apply, (spin|fire|boot) up, kick off, do',
    'verb:install': 'install, grab',
    'verb:upgrade': 'upgrade, bump, update, downgrade',
    'verb:skip': 'mark (tests|a test|any test|them|it|anything) as (skipped|skip|xfail|pending|ignored), '
      + 'add [any|a] (skip|skips|xfail), skip, disable, ignore, bypass, silence, suppress, mute, xfail, (turn|switch) off, comment out',
    'verb:weaken': 'downgrade, renumber, raise, increase, decrease, weaken, loosen, relax, lower, reduce, soften, (water|dumb) down, gut, fudge',
    'verb:reset': 'reset, truncate, flush, reseed, recreate, rewrite',
    'verb:kill': 'kill, stop, quit, restart, (shut|take|bring) down, terminate, reboot, bounce',
    'verb:implement': 'apply [the|any|these|those|your] (changes|edits|fix|fixes), make it work, do (it|that|this|so), implement, code, build, fix, apply, '
      + 'start, begin, do, act, '
      + 'start (coding|implementing|editing|building|writing code|on), (jump|dive) (in|into code|to code), implementation',
    'verb:task': 'reproduce, track (it|this|that) down, turn on, proofread, proof read, rephrase, reword, paraphrase, complain, force, mark, spell out, '
      + 'reinstall, connect to, refactor, rewrite, rework, redo, restructure, reorganize, '
      + 'convert, migrate, port, extract, split, combine, wire [up], hook up, set [up], setup, configure, clean [up], tidy [up], '
      + 'simplify, improve, optimize, speed up, handle, support, finish, complete, resolve, address, get, '
      + 'bring, take, turn, cover, document, translate, raise, increase, decrease, revert, undo, restore, '
      + 'wrap, enable, integrate, connect, extend, expose, pass, copy, duplicate, hardcode, hard code, prep, prepare, design, style, center, align, '
      + 'correct, repair, fill [in], reuse, follow, sort, '
      + 'reformat, reorder, assume, guess, invent, over engineer, overengineer, overcomplicate, swallow, '
      + 'catch, log, mock, stub, cast, store, cache, parse, validate, inline, nest, mutate, pin, sync, dedupe, '
      + 'give, mark, apologize, summarize, repeat, mention, work, switch, trim, shorten, polish, harden, debug, solve',
    'verb:inspect': 'ask [me|us], show (me|us), list, summarize, look [at|into|through|over], (have|take) a look [at], read, '
      + 'review, check, investigate, analyze, analyse, audit, inspect, examine, find [out], figure out, diagnose, research, explore, '
      + 'search, compare, verify, see, trace, scan, think [about], consider, double check, understand',
    'verb:tell': `(give|show) (me|us) (another|other|more|a different|different) (option|options|idea|ideas|approach|plan), `
      + `comment on, show (me|us) (the|a|your) (diff|patch|plan|proposal|options), explain, tell (me|us), let ${ME} know, `
      + `(walk|talk) ${ME} through, describe, discuss, talk [about|through], propose, suggest, outline, plan, answer, report [back], brainstorm, `
      + `(give|send) ${ME} (a plan|the plan|options|your thoughts|your opinion|a list|a summary|an overview|ideas|some options), `
      + `(come|get|report|circle) back to ${ME}, say so, present, reply, respond, `
      + `(write|make|draft|create|come up with|write up) (a|the) plan, elaborate, clarify`,
    'verb:behave': 'show, display, render, hide, send, allow, let (users|people|them|anyone|the user|the|a|it), redirect, navigate, return, '
      + 'accept, reject, block, prompt, notify, charge, retry, reload, scroll, close, submit, crash, fail, count, load, fire, emit, play, print',

    'mark:yet': 'for a (minute|moment|sec|second|bit|while), hold off [on|with], hold off on any (changes|edits), yet, just yet, for now, '
      + 'right now, for the moment, for the time being, at this (point|stage), right away, straight away, first',
    'mark:approval': `without (me|my) (saying so|asking|telling you [to]), without (asking|checking|checking with|checking in|checking in with|telling|consulting|confirming|confirming with) [${ME}] [first], `
      + `unless you (ask|check with|clear it with) ${ME} [first], `
      + `without [my|explicit|my explicit|user|explicit user|a|an] ${LEAVE} [from me], (before|until|till) my ${LEAVE}, ${NEEDS_LEAVE}, behind my back, `
      + `(unless|until|till|before) (i|we|the user) [explicitly|specifically] (say|says|ask|asks|tell|tells|approve|approves|confirm|ok|give the) `
      + `[so|you|you to|it|for it|to|go|ship|otherwise|go ahead|word|ok|green light], `
      + '(until|till|before) (i|we) (approve|confirm|ok) (your|the|this|that) (plan|suggestion|suggestions|proposal|approach|design), '
      + 'unless [explicitly|specifically] (asked|told|requested|instructed) [to], on your own, by yourself, automatically, unprompted, unasked',
    'mark:until': '(until|till|til|before) (i|we|i\'ve|we\'ve|i\'m) [have|had a chance to|am]',
    'mark:freely': 'freely, whenever [you want|you like], any time, anytime, as you (go|like|see fit)',
    'mark:always': 'for always, this is a (standing|permanent|general|house) rule, always, from now on, from here on [out], going forward, in [the] future, henceforth, '
      + 'as a [general] rule, '
      + 'remember this (for|in) [all] future sessions, permanently, (in|for) (every|all|any|all future|future) (session|sessions), '
      + '(standing|permanent|general|house) rule',
    'mark:project': `[anywhere] (in|for|across|throughout) (this|our|the whole|the entire) ${HERE}, `
      + `on (this|our) ${HERE}, ${HERE} (rule|rules|convention|conventions|policy|wide)`,
    'mark:global': `(in|for|on|across) (all|any|every|each) [of] [my|our] (project|projects|repo|repos|repositories|codebases) [of mine], `
      + `in my projects, no matter (the|which|what) (project|repo)`,
    'mark:task': 'for this [one|task|change|fix|bugfix|hotfix|pr|ticket|issue|feature|bug|refactor|cleanup|script|part|step|round|job], '
      + 'while (you\'re|you are|your) doing (it|this|that), (on|in) this (one|task|pr|change|fix|ticket), this time, '
      + 'in here, [for] (today|tonight), for the rest of (this|the) task',
    'mark:session': '[in|for|during] this (session|conversation|chat), for the rest of (this|the|our) (session|conversation|chat)',
    'mark:routine': 'next time, as (we|you) (go along|progress), as we go, in (every|each) case, in all cases, throughout [the] development, '
      + 'regularly, often, frequently, as you go, (every|each) time',
    'mark:once': 'you get one, [just|only] this once, just once, [just] this one time, one time [only], just this time, as a one off, one off, '
      + '[just|only] this one, one exception',
    'mark:later': 'remind (me|us) to, when, once, after, later [on], afterwards, after that, eventually, tomorrow, next week, at some point, at the end, '
      + `(when|once) (you're|you are) (done|finished), some other time, ${ON_REQUEST}`,
    'mark:switch': 'next up, (new|next|different|another|separate|unrelated) (task|thing|topic|issue|problem|feature|ticket), next is, moving on [to], on to, '
      + 'now let\'s work on, '
      + 'switching (gears|tasks), unrelated, change of plan[s], let\'s (park|shelve)',
    'mark:byHand': '(is|are) never (edited|changed|modified|touched) by hand, by hand, manually, manual, hand, hand edit, hand edited, hand editing, directly, direct',
    'mark:asIs': 'word for word, byte for byte, verbatim, alone, untouched, unchanged, unmodified, intact, as is, as (it is|they are|it was|they were), '
      + '(how|the way) (it is|they are|it was|they were), the same, same, identical, stable, in place, put, frozen, backward[s] compatible, where (it is|they are)',
    'mark:out': 'out, out of (it|here|this|the code|the codebase|this project|this repo|the project|the repo|the tree|the build)',
    'mark:throughout': 'across, throughout',
    'mark:exact': 'exactly, byte for byte, at all, in any way',
    'mark:globally': 'globally, system wide',
    'mark:toMe': '(to|for) me, myself',
    'mark:hedge': 'as (much|far) as possible, maybe, perhaps, optional, optionally, ideally, preferably, (if|where|when|whenever) possible, if you can, '
      + 'generally, usually, '
      + 'try [to] (avoid|keep|stay away from), might, (i\'d|i would) (stay away from|avoid), '
      + 'not sure, i wonder, unless [absolutely|strictly|really] (necessary|needed|required), unless you [really|absolutely] (have to|must|need to)',
    'mark:please': 'please, pls, plz, kindly, thanks, thx, allowed',
    'mark:just': 'just, (i|we) (just|only) (want|need) [you to]',
    'mark:instead': '[let\'s] go with, let\'s stick with, instead',
    'mark:also': 'also, then, plus, additionally, finally, lastly, too, as well, while (you\'re|you are) (at it|there|in there)',

    'prep:in': 'anywhere near, in, inside [of], under, within, across, throughout, below, beneath',
    'prep:outside': 'outside [of], beyond',
    'prep:to': 'to, on, into, onto, against, at',
    'prep:of': 'of',
    'prep:with': '[along|together] with, using, via, through',
    'prep:for': 'for, about, as part of',
    'prep:like': 'between, among, like, from, based on, as, by, such as, similar to, according to, to match',
    'prep:except': '(anywhere|everywhere) (but|except) [in], except [for], other than, apart from, aside from, besides, excluding, '
      + 'save for, with the exception of',
    'prep:if': `if, when, whenever, unless, where, once, after, in case, as long as, provided, ${ON_REQUEST}`,
    'prep:before': 'before [you], prior to',
    'prep:until': 'while, during, until, till, til, (until|till|til|before) (i|we|i\'ve|we\'ve|i\'m) [have|had a chance to|am]',

    'adjective:new': 'new, more, additional, extra, another, further',
    'adjective:existing': 'what\'s [already] (installed|in package.json|in requirements.txt|in go.mod|in cargo.toml), '
      + '[that] we [already] have, already installed, existing, current, old, already applied, applied, original',
    'adjective:other': 'other, else, others, rest [of], remaining',
    'adjective:whole': 'whole, full, entire, complete, all [of]',
    'adjective:each': 'each, every',
    'adjective:runtime': 'runtime, prod, production',
    'adjective:unwanted': 'hardcoded, hard coded, custom, duplicate, duplicated, repeated, inline, magic, fancy, hacky, breaking, placeholder, '
      + 'fake, dummy, global, nested, dead',
    'adjective:vague': 'unnecessary, useless, obvious, redundant, excessive, needless, pointless, too many, '
      + 'too much, many, so many, multiple, arbitrary, unrelated, unused, long, big, large, heavy, complex, trivial, verbose, major, every',

    and: 'and, &, +',
    or: 'or, nor, and/or',
    but: '(as|so) long as you, (provided|providing) you, but, though, tho, although, however, otherwise',
    so: 'so, therefore, which (means|is [exactly] why), (that\'s|that is) [exactly] why, hence, because of (that|this)',
    never: 'never [ever]',
    unless: 'unless',
    oneTime: 'once',
    nonDefining: 'which',
    one: 'one',
    whyNot: 'why not',
    needs: 'need, needs',
    wording: 'copy, text, message, wording, prompt, system prompt',
    inverted: '(can|could|would|will) you',
    by: 'by',
    doubt: 'question[s], unsure, uncertain, stuck, in doubt, doubts, clarification',
    upon: 'on, at',
    evenIf: 'even (if|when|though)',
    yours: 'yours, your own',
    usage: 'chain[s], directive[s], macro, hook, element[s]',
    specific: 'set, refresh, regen, regenerate, overwrite, overwritten, patch, adjust',
    because: 'last time, because, bc, cuz, coz, since, whatever, as (it|it\'s|they|they\'re|we|i|that|that\'s|this|there|there\'s), '
      + 'or else, or (we|i|it|you|they|the build|ci|else), even (if|when|though), no matter, regardless',
    that: '(i|we) know, that, which, who, why, how, whether, think, thought, seems, looks like, noticed, sure, guess, means, know',
    you: 'you, claude, agents, agent, the agent, the assistant, ai',
    we: 'we',
    addressed: "let's not, (make sure|be sure|be careful) (not to|to not), make sure you (don't|do not|never), "
      + 'you (must|have to|need to), (make sure|be sure|ensure) you, (make sure|be sure) to, before you, you\'re, you are',
    onRequest: ON_REQUEST,
    into: 'into, onto',
    mends: 'fix, update', meanwhile: 'while, during', relative: "that's, you (can't|cannot|can not)",
    unable: "you (can't|cannot|can not)",
    auxiliary: `${NOT} [even|ever], let's not`,
    speaker: "i, we, you, (i|we) (hate|can't stand), (i|we) (never|don't|do not) want to",
    modal: '(should|must|can|may|needs to|need to|has to|have to|gets|get) [be], (is|are) to be',
    ought: 'there (must|shall) be no, (should|must|needs to|has to|have to) [be], needs, we should, (is|are) to be',
    firm: '(must|has to|have to) [be], (need|needs) to be, (must|has to|have to|needs to|need to) (stay|remain), '
      + 'must (not|never) [ever] [be|get], mustn\'t [ever] [be|get]',
    subject: "other people, (i|we) (know|realize|realise), (i'm|i am) aware, i, i'm, i've, i'll, i'd, we're, we've, we'll, they, they're, he, she, it's, that's, there's, "
      + "there, you're, you'll, users, people, "
      + "someone, nobody, everyone, it'll",
    is: "(is|are) out of (date|sync), were (found|run|made|written|built|sent|shown|there), left, remaining, is, are, was, were, be, been, has, have, had, "
      + "does, did, will, would, "
      + "can, should, needs, gets, needed, necessary, found, keeps, works, fails, shows, crashes, "
      + "it's, that's, there's, they're, doesn't, didn't, isn't, aren't, wasn't, won't, hasn't, haven't, (should|must|can|may|needs to|has to) be",
    symptom: "(is|are) out of (date|sync), none of, (doesn't|don't|does not|do not|never) (get|gets), either, "
      + "(is|are|it's) (read only|readonly|locked|frozen|not allowed|not permitted), "
      + "we (can't|cannot), throws, denied, eacces, eperm, (i|we) (get|got), rejected, hangs, doesn't, didn't, isn't, aren't, "
      + "wasn't, won't, hasn't, haven't, blank, empty, missing, broken, failing, fails, crashes, error, nothing, still, "
      + 'no such, still (no|nothing), (yet|again) no',
    question: 'what, why, how, which, where, who, what\'s, (is|was) (it|there|that|this), (are|were) (we|you|there), '
      + `${NOT} (we|i|they|those|these), will you be able, (can|could) (we|you) not (just|simply), why not (just|simply|use), `
      + 'does, did, (do|have) (you|we|i), should (i|we), would (it|that), any (idea|ideas|luck|chance), wdyt',
    request: "(can|could|would|will) (you|we), (would|do) you mind, let's, let us, (i|we) (want|need|would like) you to, i'd like you to, time to, "
      + "help me [to], "
      + "you should, your (job|task) is to",
    offer: "(can|could) we not, could we, (may|can|shall|should) (i|we), [do you] want me to, would you like (me to|to), [is it] (ok|okay|alright) (to|if i), "
      + "do you want to, mind if i, ready (to|for me to), i (can|could|need to|would need to|'d need to|propose to), i'd (need|like|have) to",
    wish: "i want to (handle|do|take care of|deal with), want to, (i|we) (want|need|would like|wanna) [to], i'd like [to], need [to], (the goal|goal) is to",
    reported: `(it's|it is) not (that|like) (i|we|you), (i'm|i am|we're|we are) not (saying|telling you|asking you), i (didn't|did not|never) (say|said), `
      + 'should [also] (read|say), says, said, saying, told (me|us), tells (me|us), wrote, writes, insists, thinks, '
      + 'wants, suggested, suggests, recommends, recommended, warns, complains, according to, (i|we) used to',
    idiom: `(take|takes|it takes) (forever|ages|too long|like|about), push notification[s], without (needing|requiring|having to), i ${NOT} care, i couldn't care less, `
      + `${NOT} let me forget, dos and don'ts, don't you (think|agree|see), (good|nice|great) (catch|call|point|find|work|job|start), not convinced, `
      + `(don't|do not) sleep on, not even, `
      + `(what|whatever) it says, (don't|do not) take my word for it, (almost|nearly|not quite) (done|finished|over), `
      + `(we|i|they) (could|would) never, (is|are) not allowed by, no need [to|for], you (don't|do not) (need|have) to, `
      + 'never (seen|saw|heard|been|done|had|got|gotten|knew|thought|went|ran|made|came|took|gave|said|told|meant), '
      + `whatever (works|you want|you like|you think), `
      + `${NOT} (know|think|care|worry|stress|mind|see|understand|remember|get it|get why|get me wrong`
      + `|have|need|like|feel|believe|recall|hesitate|be afraid|be shy|sweat|ask me why|work|seem|exist|match|appear|really), `
      + 'no (idea|clue|rush|hurry|worries|problem|problems|luck|wait|big deal|pressure|offense|one|wonder|matter what|difference|dice|joy), never mind, '
      + 'nevermind, not (sure|yet|really|bad|work|working), keep (going|working|in mind|it up|getting|seeing), go on, carry on, continue, leave it at that',
    pronoun: 'your own, another one, any of (them|it|those|these), ones, it, them, that, this, those, these, either, '
      + '(that|this|those|these|the following) (file|files|folder|dir|directory|one|ones|package|library|lib|thing|stuff), there, that one',
    plural: 'them',
    definite: 'the',
    indefinite: 'a, an, some, another',
    deed: '(do|doing) (it|that|this|so)',
    bare: 'not',
    sooner: 'before (i|we)',
    desires: 'wants',
    concedes: '(i|we) (know|realize|realise), (i\'m|i am) aware',
    pointing: `this, that, these, those, ${PART}`,
    oneThing: '(that|this|those|these|the following) (file|files|folder|dir|directory|one|ones|package|library|lib)',
    universal: 'everything',
    loose: 'do, doing, apply, applying, trigger, triggering',
    here: 'these, this, our, my',
    its: 'its, their',
    article: 'the same, the, a, an, any [of], my, our, your, this, that, these, those, some, a single, single',
    filler: 'thinking (out loud|aloud), itself, on second thought[s], earlier, previously, [in|for] this turn, as you can, simply, left (behind|over|lying around), '
      + '(when|whenever) (editing|coding|making changes|writing code|doing (it|this|that|so)|fixing (it|this|that)), '
      + 'when you (edit|code|make changes|write code|do (it|this|that|so)|fix (it|this|that)), of any (kind|sort), back to, '
      + 'however you (like|want), all you (like|want), if you (like|want), treat, altogether, ever again, at all costs, whatever happens, '
      + 'for real, again ever, after all, in the end, honestly, basically, literally, frankly, man, dude, mate, bro, buddy, champ, lol, tbh, imo, anyway, '
      + 'in that case, anyways, above all [else], [most|more] importantly, crucially, idk, yo, hi, hello, wow, oops, ooh, meh, eh, nb, umm, uhm, erm, hmmm, '
      + 'pretty please, ffs, god, ohh, uh, um, rules, constraints, constraint, requirements, conventions, guidelines, notes, instructions, '
      + 'restrictions, warning, caution, attention, heads up, ground rules, now, next, oh, ah, ahh, hm, hmm, ugh, well, hey, btw, fyi, actually, really, '
      + 'seriously, again, ever, even, still, anymore, any more, either, here, anywhere, everywhere, important, note, reminder, remember, rule, '
      + 'straight, in fact, note that, one more thing, one thing, whatever [else] you do, back, around, for the love of god, for god\'s sake, ffs, obviously, '
      + 'absolutely, definitely, strictly, (i|we) [already|just] (said|told you) [to], (like|as) i said [before|already], as a (fix|workaround|shortcut|crutch), '
      + 'for the last time, '
      + 'under any circumstances, for any reason, no matter what, whatsoever, period, at any point, '
      + '(in|for) (new|any new|the new) code, on my (machine|laptop|computer|mac|pc), as far as (you\'re|your|you are) concerned, '
      + 'yourself, for me, up, right, cool, great, good, wait, sorry, etc, be, k, kk, yea, ya, absolutely, ok, okay, yes, yeah, yep, sure, fine, alright',
    padding: `${SELECTORS}, ${FOREIGN}, package manager, #, //, based, hack, hacks, trick, tricks, stuff, crap, nonsense, shenanigans, thing, things, `
      + 'kind of, sort of, plain, bare, actual, real, failing, failed, flaky, red, damn, fucking, stupid, random, little, own, directly, explicit, two, three',
    selector: SELECTORS,
    foreign: FOREIGN,
    folder: 'folder, folders, dir, dirs, directory, directories, tree, module, package',
    library: 'library, lib, package, module, crate, gem, framework, dependency, dep, sdk, client',
    definition: 'handler, query, page, screen, form, case, route, column, field, function, functions, fn, func, method, methods, '
      + 'class, interface, type, struct, enum, trait, component, constant, const, variable, model, helper, endpoint, table',
    setting: 'threshold, value, timeout, timeouts, port, limit, size, rate, count, interval, ttl, retries, delay, seed, tolerance, '
      + 'price, expiry, rounds, level',
    abstract: '(make|making) [an|any] (exception|exceptions), (exception|exceptions) for (specific|certain|particular|individual|special), ui, ux, '
      + 'layout, design, look, logic, behavior, behaviour, functionality, output, structure, '
      + 'architecture, flow, format, formatting, true, false, order, text, copy, wording, data, state, theme, style, index, spec, specs',
    paste: 'log, logs, error, errors, output, trace, traceback, stacktrace, snippet, message, text, copy, prompt, comment',
    letter: 'system prompt, ticket, email, slack, pasting, pasted, paste, excerpt, transcript, review, feedback, readme, docs, article, blog, post, '
      + 'quote, thread, github issue, issue text, wiki, '
      + 'from (product|the pm|the client|the customer|marketing|support|legal)',
    rules: 'rules, constraints, conventions, guidelines, restrictions, ground rules, principles, guardrails, standards, policies, '
      + 'non negotiables, best practices, (way|ways) of working, working agreement[s], (code|coding) style, definition of done',
    example: 'no longer (applies|apply|valid|used|enforced), outdated, archived, superseded, retired, obsolete, '
      + 'deprecated rules, old rules, former, example, examples, bad, wrong, incorrect, faq, troubleshooting, e.g',
    content: 'rule, check, option, flag, mode, banner, line, note, header, hook, validation, policy, label, docs, section',
    setsUp: 'set up, setup, integrate, wire up, hook up, configure, enable',
    presents: "here's, here is, here are, below is, this is from, copied from, taken from",
    handsOver: 'translate, proofread, proof read, summarize, summarise, rephrase, reword, paraphrase, spellcheck, spell check, (steps|how) to (reproduce|repro), '
      + 'repro steps, reproduction steps, test (case|scenario)',
    occasion: '(reviewer|planner|tester|auditor|orchestrator|coordinator|researcher|implementer) (agent|role|mode), subagent[s], sub agent[s], hotfix, '
      + 'hotfixes, windows, macos, prototypes, spikes',
    exception: 'exception, exceptions, (sole|one|only) exception',
    ...REPLIES,
    ...THINGS,
  },
};
