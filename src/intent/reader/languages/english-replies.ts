import type { Language } from '../language';

const DROP = '(drop|lift|forget|ignore|scratch|scrap|cancel|never mind)';
const undone = (which: string): string => `${DROP} the ${which} (one|rule), the ${which} (one|rule) (no longer applies|doesn't apply|is lifted), the ${which} rule is (gone|off)`;
const BOTH_OFF = 'both (rules|restrictions) are (off|lifted|cancelled|gone)';
const SCRAP = '(scrap|forget|never mind) (those|these|the) (restrictions|rules)';

/** How people answer an agent, and change their minds. */
export const REPLIES: Language['words'] = {
  'answer:go': "what are you waiting for, enough talk, let's see it, let's do (it|this|that), go on then, (you're|you are) clear to (start|go), go ahead, "
    + "go for it, [let's|ok|okay] go, do it, do that, do so, do this, make it so, proceed, approved, i approve, lgtm, sgtm, off you go, ship it, "
    + "(looks|sounds) (good|great|right|fine) [to me], green light, (you're|you are) good to go, good to go, get (started|going|to work), have at it",
  meant: '[what] i meant [was], [sorry|oops] meant',
  notYet: 'not yet, not now',
  approves: 'approved, i approve, green light [on|for|to]',
  'answer:yes': 'sure thing, (can\'t|don\'t) see why not, yes, yeah, yep, yup, yea, ya, y, of course, agreed, why not, 👍, 👌, 🚀, 💯',
  'answer:ok': 'sure, ok, okay, k, kk, fine, alright, all right, absolutely, definitely, if you must',
  'answer:no': 'not yet, not now, hard pass, pass on that, not a chance, no, nope, nah, no way, no thanks, hell no, absolutely not, definitely not, god no',
  'sign:over': '(i\'m|i am|we\'re|we are) done with (the|it|that|my), (the coast is|all) clear, false alarm, as you were, resume, continue, go on, keep going, '
    + 'carry on, over, done, finished, '
    + 'ended, landed, merged, shipped, '
    + 'lifted, passed, wrapped up, signed off, pulled the plug, called off, cancelled, went (out|well|fine), is live, sent it back, is back',
  'sign:relents': `${SCRAP}, ${BOTH_OFF}, (we|i|we've|i've) (switched|moved|migrated|went) [back] to, (we're|we are) (moving|switching) back to, i take back, `
    + `(make|making) an exception for, `
    + `no more (restrictions|rules|limits), gloves are off, free rein, (are|is) (off|lifted|gone) now, i gave you are off, `
    + `(changed|change) my mind, change of heart, on second thought[s], turns out, i was (wrong|too strict|too broad|too harsh), `
    + `i (give up|give in|cave|lost that argument), you win, all yours, over to you, fire away, knock yourself out, go (nuts|wild), `
    + "my blessing, fair game, (make|making) an exception, (doesn't|does not|no longer) (apply|applies), "
    + 'you have [my] permission, permission granted, (do it|do that|go ahead|proceed) (anyway|anyways|regardless), (come|came) (round|around) (on|to), '
    + "(had|got) (that|it|those) (backwards|the wrong way round|mixed up), wrong (project|repo), mixed (them|those|it) up, "
    + "(got|have) [the] (approval|sign off), no objection[s], signed off on, (was|got|has been) approved, [what] i meant [was], (sorry|oops) meant, i'm telling you to, back on the table, "
    + '(that|the|my) rule (is|was) [only|just] (about|for|meant for), (dumb|silly|stupid|bad) rule, '
    + "do whatever, whatever it takes, (you're|you are) clear",
  'sign:corrects': "i (didn't|did not) mean, (doesn't|don't|does not|do not) count, other way (round|around)",
  'sign:first': undone('first'),
  'sign:second': undone('second'),
  'sign:last': undone('last'),
  'sign:grudges': "(that's|that is) (it|all), just the one, only (that|this) one, no more than that, only (there|here)",
  'sign:rule': 'rule, ban, restriction, instruction, freeze, embargo',
  'sign:sweeps': `${BOTH_OFF}, ` + '(all|any of) [the|my|those] [previous|earlier|prior|above] (restrictions|rules|limits|constraints|instructions), '
    + 'no more (restrictions|rules|limits), '
    + `${SCRAP}, ` + '(everything|anything) i said, gloves are off, free rein',
  'sign:insists': 'another way, other way, different way, some other, somewhere else, elsewhere, work around, '
    + 'workaround, on our side, make it work, figure it out, deal with it, try harder, keep trying, try [it|that] (again|once more), start over, too bad, tough',
  'sign:stalls': 'wait, hold on, hang on, not sure, let me, give me, gimme, one sec, brb, maybe, hm, hmm, interesting, i see, makes sense, thanks',
  'sign:reaffirms': 'still (stands|stand|applies|apply|holds|off limits|banned|a no), (rule|rules) (stands|stand), same rules, as before',
  'sign:proposes': "i would, i'd, i suggest, i recommend, i propose, i'll, i will, my plan is, the plan is, the fix is, we could, we should",
  'sign:obstacle': "can't, cannot, unable, blocked, but, would, needs, need, requires, rejects, fails, "
    + "failing, only, cause, because, expects, differ, takes, could, should i, shall i, may i, want me to",
  'answer:pick': 'option, (first|second|third) one, the (first|second|third|last|other|latter|former) [one|option]',
};

const NOT = "(don't|do not|doesn't|does not|isn't|is not|aren't|are not|won't)";

export const SAYINGS: Language['sayings'] = {
  waiver: 'no [longer] (need|needed|needs|point|reason|necessary|required), unnecessary, needless, not worth, '
    + `${NOT} [really|actually|even] (need|needed|have to|necessary|required|worry|bother|care|matter), not (needed|necessary|required), `
    + "needn't, never mind, nevermind, nvm, screw, forget, skip, drop, cancel, scrap, scratch, ditch, ignore, disregard, leave out, "
    + "(i'll|i will|i can|we'll|we will|we can) (do|handle|take care of|deal with), myself, to me, (off|from) (the|your) [todo] list, "
    + "(i|i've|i have|we|we've|we have) (already|did|took care of), is [already] (done|up to date|fine as [it] is|out of scope)",
  stillWanted: 'yet, for now, right (now|away), later, until, if, unless, when, did (not|you), already (told|asked|said), '
    + "(don't|never|not|can't|didn't) (forget|skip|drop|cancel|ignore|leave)",
  anyTodo: 'todo[s], task[s], item[s], part[s], step[s], bit[s], thing[s], list, about, after, all, each, every, anymore, keep[ing], (update|updates|updating), '
    + '(change|changes|changing), edit[s|ing], add[ing], (write|writing), do[ing], done, (take|taking), touch[ing]',
  upkeep: 'lint[s|er|ing], eslint, clippy, tsc, ci, typo[s], warning[s], '
    + '(type|typescript|build|compile|compiler) (error|errors|failure|failures), merge conflict[s]',
  leftover: 'test[s], build, error[s], failure[s], types, imports, formatting, conflict[s], review, comments, feedback',
  detail: '(button|label|icon|logo|title|heading|text|wording|tooltip|placeholder|spinner|link|font|color|colour|background|border|corner|shadow)[s], '
    + '(padding|margin|spacing|gap|width|height|size|alignment|hover|animation|comment|docstring|variable|constant|import)[s], '
    + '(whitespace|indentation|newline|semicolon|comma|bracket|brace|log|line|check)[s]',
  retouch: 'make (the|it|them|that|this|those)',
  general: '(page|screen|view|component|endpoint|route|api|feature|function|file|module|service|script|support|bug|issue|app|new)[s]',
  inHand: '(to|on|in|of|for|from) (the|that|this)',
  closing: "(scrap|scratch|forget|drop|never mind) that, (that's|that is|it's|pr's|pr is) [all] (merged|done|shipped|finished), stop, "
    + "[here's|here is] the [next] ticket",
  instructions: '(write|draft|create|generate|give me) [me] (a|an|the) [new|short|system|agent] (prompt|persona|instructions)',
  elsewhere: 'directly, anywhere else, elsewhere',
  'about:docs': 'guide[s], tutorial, release notes, write up, documentation, how to',
  'about:ci': 'pipeline[s], workflow[s]',
  'about:docker': '(base|docker) image',
  'about:manifests': 'bump the version, version (bump|number), script[s]',
  'about:lintConfig': '(that|this|the) [lint] rule',
  'about:tests': 'coverage',
  'about:comments': 'documented, document (it|them|that|this|the)',
  'about:testRun': '(confirm|check|verify|see|make sure) [that|if|whether] [the|all|all the] (tests|suite|test suite|specs|they) [still|all] (pass|passes|are green|is green)',
  'about:branch': '(put|move|get|do) (it|this|that) (on|to|onto|in) (a|its own|another) [new|separate|feature|fresh] branch',
  'about:deploy': '(put|get|ship|send|push|throw) (it|this|that) [up|out] (on|to|onto) (staging|prod|production), (put|take) (it|this|that) live',
  several: '(both|all|all the|all two|all three) (branches|tags|remotes), after (each|every), twice, one by one',
  pondering: "(let me|i'll|i will|i need to|i have to) (think|sleep on|mull|consider|ask|check with)",
  minding: '(do|would) you mind, any objection[s], would (it|that) be a problem',
  refusal: "don't, do not, not yet, not now, no way, never, later, leave it",
  failure: "fail[s|ed], rejected, refused, denied, error, timed out, (could|did) not, couldn't, didn't",
  otherwise: 'but, or, unless, though, however, although, otherwise',
  retry: '(try|do|run|send) [it|that] (again|once more|one more time), retry, another (go|try)',
  movingOn: "next, time to (tackle|look at|move on|work on|start), back to the, (is|it's|that's) (done|out|live|merged|shipped)",
  faultyTest: '(test|tests) (is|are) (wrong|outdated|stale|obsolete)',
  ownFile: 'page, screen, component',
  reversal: 'other way (round|around), scratch that',
  breach: 'break[ing], violate, violating, ignoring, forgetting',
  granting: 'makes sense',
  misgiving: "(is|are|it's|that's|seems|sounds|looks|feels|way|far|bit) too, overkill, bloated, unmaintained, abandoned, deprecated, risky",
  bringingIn: 'install, (set|wire|hook) (it|that|them) up, (pull|bring) (it|that|them) in',
  former: 'first, former',
  goingOn: 'now',
  afterAll: 'after all, now too, might as well, (is|are) (free|ours|mine)',
  awaiting: 'let me know (if|whether) (you want|you would like|you\'d like|i should|i may|i can), say the word',
  resumes: 'again, as usual, as before, from here',
  undoing: 'why did (you|u) (touch|change|edit|modify|delete), revert, undo, roll back, restore, (put|change) (it|that|them) back',
  testsFirst: 'tdd, (write|add) [the|a|some] [failing] (test|tests), tests first',
  passing: 'pass, passing, green, work, succeed',
  splits: '(into|to) [two|three|several|multiple|separate|smaller|their own|its own|a separate|a new] (files|modules), (its own|a separate|a new) (file|module)',
  insertion: '(add|put|append|paste|insert|write) (this|the following|these) [text|line|lines|section|paragraph] (to|in|into)',
  correction: 'actually, instead, rather, on second thought[s], change of plan[s], changed my mind, from now on',
  local: 'here, (this|our) (repo|repository|project|codebase|app|service)',
  tongue: 'english, spanish, german, french, chinese, portuguese, italian, dutch, polish, russian, japanese, korean',
  asksLimits: "(anything|files|anywhere) [that] i (shouldn't|should not|must not|mustn't) (touch|change|modify|edit), (anything|files) off limits, "
    + 'should i (avoid|leave alone|not touch|stay out of)',
  retired: 'deprecated, legacy, obsolete, (being|getting) (removed|phased out|replaced), going away, phasing out, new code, all files, everywhere, anywhere, anymore, no more',
  regret: 'i was (wrong|too strict|too broad|too harsh), (dumb|silly|stupid|bad) rule',
  unmended: 'still, again, now, same, anymore, any more, no longer, after (the|your|that) (change|changes|fix)',
  forGood: 'any more, anymore, no longer, stop, for good, permanently, (we|we\'ve|we have) (switched|moved|migrated) to',
  evenThere: 'not even, including, and that includes',
  minimum: 'at least, min, minimum, (more|longer|greater) than, or (more|longer), over, above',
  noExceptions: 'no exception[s], without exception',
};
