import type { Words } from './words';

const VERY = '(?:(?:a bit|a little|a lot|little|bit|much|way|far|really|very|still|just|even|so|super|slightly|nice and) )*';
const REPORTS = '(?:status |progress |final )?(?:reports?|summary|summaries|recaps?)|(?:status|progress) updates?';
const WRITING = 'commit messages|pr descriptions|emails|drafts|your (?:writing|prose)';
/** "The response" and "the report" may be a program's. */
const ANSWER = '(?:(?:all )?(?:your|ur) (?:last |future )?(?:(?:answer|response|message|explanation|update|output)s?|reply|replies|'
  + `${REPORTS})|(?:(?:the|that|this|an?|all) )?(?:last )?(?:answers?|reply|replies|explanations?)|(?:that|this) (?:response|summary)|responses|`
  + `summaries|(?:status |progress |final )?reports|(?:status|progress) updates|${WRITING})`;
const KIND = `(?:answers?|reply|replies|responses|explanations?|summaries|reports|(?:status |progress )updates|${WRITING})`;
const SHORT = `${VERY}(?:more )?(?:short(?:er)?|brief(?:er)?|concise|terser?|succinct|to the point|less (?:verbose|wordy|`
  + 'chatty))(?: and (?:sweet|simple|clear|direct))?';
const WINDY = '(?:verbose|wordy|lengthy|chatty|long.?winded|rambly)';
const WORDY = `${VERY}too (?:long|${WINDY})`;
const FULL = `${VERY}(?:more )?(?:detailed|thorough|in.depth)`;
const DONT = '(?:dont|do not|never|stop|quit|no need to|you dont (?:need|have) to|you do not (?:need|have) to|i dont (?:need|want) you to)';
const NO = '(?:no|no more|without|skip|drop|lose|omit|cut|avoid|leave out|stop with|spare me|enough(?: with)?|no need for|i (?:dont|'
  + 'do not) (?:need|want|like)|i hate)'
  + '(?: (?:all )?(?:the|any|an?|your|those|these|(?:that|so|this) much))?';
const WISH = '(?:i (?:really |much |generally |usually |always )?(?:prefer|like|want|need)|id (?:prefer|like|rather have)|'
  + 'i would (?:prefer|like)|i asked for|give(?: me)?)';
const WANT = `(?:${WISH}|write|use)`;
const EXPLANATION = '(?:answers?|replies|responses|explanations?)';
const SAY = '(?:answer|reply|respond|explain|summari[sz]e|report|tell me)(?: (?:it|this|that|things|them|'
  + 'everything))?(?: (?:to )?me)?(?: again)?';
const PUT = '(?:put|give me|give|show me|show|present|format|write|list) (?:it|this|that|them|these|things)';
const SHOW = '(?:(?:show|give|tell)(?: me)?|put|i (?:just |only )?(?:want|need|prefer|like)(?: to see)?)';
const BULLETS = '(?:an? )?(?:short )?(?:bullets?(?:.?points?| lists?| form)?|bulleted lists?)';
const PROSE = '(?:(?:plain|full|normal|flowing) )?(?:prose|paragraphs|sentences)';
const CODE = '(?:the )?(?:code|diff|patch|snippet)';
const OUTCOME = '(?:the |an? )?(?:answer|result|outcome|conclusion|bottom line|verdict|tldr|summary|recommendation)s?';
const PLAINLY = '(?:simply|plainly|in (?:plain|simple|simpler|easy|laymans?|everyday) (?:english|terms|words|language|way)|'
  + 'in an? (?:simple|simpler|easy) way)';
const DEEPLY = 'in (?:(?:much |a bit |a little )?more |great |greater |full )?(?:details?|depth)';
const TEACH = '(?:explain|tell me|walk me through|help me understand|elaborate)';
const ASK = '(?:ask(?: me)?(?: for (?:my )?(?:permission|approval|confirmation))?|(?:check(?: in)?|confirm) with me|check in|consult me|'
  + 'get my (?:approval|ok|go.ahead))(?: first)?';
const BIG = '(?:any |an? )?(?:big|bigger|large|larger|major|sweeping|significant|risky|substantial|broad) (?:\\w+ )?(?:change|refactor|'
  + 'refactoring|rewrite|edit|decision)s?';
const CHANGE = '(?:you )?(?:(?:mak(?:e|ing) |do(?:ing)? )?(?:any )?(?:code )?(?:changes|edits)|(?:chang|edit|touch|do|implement|writ)(?:e|'
  + 'ing)? (?:anything|(?:any |the )?(?:code|files)))';
const BEING = `${DONT} (?:be|being) (?:so |too |that |this )?`;
const UNCLEAR = '(?:if|when|whenever) (?:(?:anything|something|it)(?: i)?s (?:unclear|ambiguous|not clear)|(?:youre |you are )?(?:unsure|'
  + 'not sure|uncertain|in doubt)|unclear|'
  + 'you have (?:any )?(?:questions|doubts))';
const GUESSING = '(?:instead of|rather than|dont) (?:guess|guessing|assume|assuming|making assumptions)';
const SOURCES = '(?:sources|citations)';
const FORMAT = '(?:(?:this|that|the|your) (?:answer |reply )?(?:format|length|level of detail|amount of detail)|'
  + '(?:this|that|the) (?:style|kind|layout|structure|format|length) of (?:answer|reply|response|report|summary|explanation)|'
  + 'your (?:layout|structure|formatting))';
const RIGHT = '(?:(?:exactly|just|really|much|so|very) )*(?:right|perfect|great|good|ideal|better|spot on|what i (?:want|wanted|need|like))';

/** The form suits the one who reads it. */
const suits = (form: string): string => `i find ${form} ${VERY}(?:easier|clearer|better)(?: to (?:read|scan|follow|skim))?(?: when you .+)?`;
const overused = (form: string): string => `${DONT} (?:put|putting|turn|turning|format|formatting) (?:everything|${ANSWER}) (?:in|into|as) ${form}`;

export const english: Words = {
  filler: 'ok|okay|oh|ugh|hm+|wow|well|yes|yeah|no(?=$)|please|pls|plz|just|also|and|but|so|now|again|always|only|actually|honestly|thanks|'
    + 'thank you|good|great|perfect|nice|'
    + 'that works|looks good|from now on|going forward|in (?:the )?future|next time|in general|as always|as usual|remember to|'
    + 'make sure (?:to|you)|be sure to|try to|'
    + 'i (?:want|need) you to|id like you to|you should|i said|i told you(?: to)?|of course|feel free to',
  polite: '(?:can|could|would|will) (?:you|u)',
  tail: 'please|pls|plz|thanks|thank you|next time|from now on|going forward|in (?:the )?future|in general|always|again|instead|for me|'
    + 'to read|though|ok|with me|at all|by default|every time|'
    + `(?:in|for|with) (?:your )?(?:${KIND}|code changes)|when (?:you )?(?:explain|report|answer|summari[sz])\\w*(?: things)?`,
  joint: 'and then|but|(?<!nice )and(?! (?:sweet|simple|clear|direct)\\b)|then',
  sure: {
    'short': [
      `(?:keep|make) ${ANSWER} ${SHORT}`, `${ANSWER} (?:is|was|are|were)(?: getting)? (?:${WORDY}|${VERY}${WINDY})`,
      `${ANSWER} (?:should|must|needs? to) be ${SHORT}`,
      `(?:keep|limit) ${ANSWER} to (?:\\d|one|two|three|a few|a couple of) (?:sentence|line)s?`,
      `shorten ${ANSWER}`, `${WISH} (?:an? )?(?:short )?(?:${SHORT}|quick) ${KIND}(?: only)?`,
      `${SHORT} (?:answers|replies) (?:only|please)`,
      `${WANT} ${ANSWER} (?:to be |kept )?${SHORT}`, `be ${SHORT}`, `${BEING}${WINDY}`,
      `${SAY} (?:more )?(?:briefly|concisely|succinctly|in (?:a few|fewer) words|in (?:one|two|one or two|a|a few|1|2|1-2) (?:sentence|line)s?)`,
      '(?:briefly|concisely) (?:explain|tell me) .+', 'explain (?:briefly|concisely) .+', `(?:youre|you are) (?:being )?(?:${WORDY}|${VERY}${WINDY})`,
      'you (?:talk|write|ramble) too much', `${DONT} rambl(?:e|ing)`, '(?:get (?:straight |right )?to the point|cut to the chase)',
      'i(?:m not (?:reading|going to read)| (?:wont|cant|dont (?:want|have time) to) read) all (?:of )?(?:that|this)',
      `(?:${NO}|${DONT} (?:give|giving) me) (?:such )?(?:long|lengthy|verbose) ${KIND}`,
      `${DONT} (?:write|writing|talk|talking) (?:so|that|too) much`,
      `(?:${NO} |${DONT} (?:write|writing|give me|giving me) (?:an? )?)(?:essays?|walls? of text)`, 'too long didnt read',
    ],
    'long': [
      `${ANSWER} (?:is|was|are|were) ${VERY}too (?:short|brief|terse)`,
      `${WISH} (?:an? )?${VERY}(?:long|longer|fuller) ${KIND}(?: with more details?)?`, `make ${ANSWER} longer`,
      `${BEING}(?:terse|brief|curt|short)`, 'be more verbose',
    ],
    'bullets': [
      `(?:${SAY}|(?:format|write|give|put|keep) ${ANSWER}) (?:in|as|with|using) ${BULLETS}`,
      `i (?:prefer|like) ${BULLETS}(?: (?:over|to) ${PROSE})?`, suits(BULLETS),
    ],
    'prose': [
      `(?:${SAY}|write ${ANSWER}) (?:in|as) ${PROSE}`, `i prefer ${PROSE}(?: (?:over|to) ${BULLETS})?`, `stop (?:using|with the) ${BULLETS}`,
      suits(PROSE), overused(`(?:${BULLETS}|lists)`),
    ],
    'steps': [
      `${TEACH}(?: .{1,60})? step.by.step(?: (?:how|what|why) .+)?`, `${SAY} (?:in|as|with) (?:numbered steps|a numbered list)`,
      'give me step.by.step instructions(?: .+)?',
    ],
    'tables': [
      `(?:${SAY}|(?:format|give me) ${ANSWER}|compare .{1,60}) (?:in|as|with) (?:a table|tables|table form(?:at)?)`,
      '(?:i (?:prefer|like)|use) (?:a table|tables) (?:for comparisons|to compare .+|when (?:you compare|comparing) .+)', suits('(?:a table|tables)'),
    ],
    'no-tables': [`(?:${NO}|${DONT} (?:use|using)) (?:markdown tables|tables in ${ANSWER})`, overused('(?:a table|tables)')],
    'detailed': [
      `${TEACH}(?: .{1,60})? ${DEEPLY}(?: (?:how|what|why|about) .+)?`, `${WISH} (?:an? )?(?:longer )?${FULL} ${EXPLANATION}(?: of .+)?`,
      `(?:make|keep) ${ANSWER} ${FULL}`, `go into ${VERY}more (?:detail|depth)`,
      'explain (?:more|your reasoning|the reasoning|more thoroughly|thoroughly)', `be ${VERY}more detailed`,
      `(?:go|dig) (?:a bit |a little )?deeper (?:on|into|in|with) (?:(?:the|your) (?:reasoning|explanations?|why)|${ANSWER})`,
      `${WANT} more (?:explanation|details? in ${ANSWER})`,
    ],
    'unexplained': [
      `${DONT} (?:over.?)?explain(?:ing)?(?: (?:it|that|this|anything|everything|so much|the basics|the code|every step|what you did))?`,
      `${NO} (?:explanations?|preamble|commentary|lectures?)(?: needed)?`, '(?:less|too much) (?:explanation|explaining|talk|talking)',
    ],
    'plain': [
      `${TEACH}(?: .{1,60})? (?:more )?${PLAINLY}(?: (?:how|what|why) .+)?`, `(?:answer|say it|put it) (?:more )?${PLAINLY}`, 'eli5(?: .+)?',
      'simplify (?:your|that|the) explanation',
      `${TEACH}(?: .{1,60})? (?:like|as if) (?:im|i am|i was|i were) (?:an? )?(?:five|\\d{1,2}|child|kid|beginner|new to .+)(?: years? old)?`,
    ],
    'code-first': [
      `(?:${SHOW} )?${CODE} (?:first|before (?:(?:the |any )?(?:explanation|prose)|(?:you )?explain(?:ing)?(?: it| anything)?))`,
      `lead with ${CODE}`,
      `(?:just|only) (?:(?:show|give)(?: me)? )?${CODE}`, `(?:show|give) me (?:just|only) ${CODE}`,
      `i (?:just|only) (?:want|need)(?: to see)? ${CODE}`,
    ],
    'outcome-first': [
      `(?:(?:give|tell) me ${OUTCOME}|(?:the )?(?:outcome|conclusion|bottom line)) (?:first|up front)`,
      `(?:lead|(?:lead|start|begin|open) ${ANSWER}) with ${OUTCOME}`, `just (?:tell|give) me ${OUTCOME}`,
    ],
    'reasons-first': [
      '(?:the )?(?:explanation|reasoning) first', 'explain(?: it| things)? first', `explain before (?:showing|you show)(?: me)? ${CODE}`,
    ],
    'ask-big': [
      `${ASK} before (?:you )?(?:(?:mak|do|start)(?:e|ing)? )?${BIG}`, `(?:before|for) (?:you )?(?:(?:mak|do)(?:e|ing)? )?${BIG} ${ASK}`,
      `${DONT} (?:make|making|do|doing) ${BIG} without (?:asking|checking)(?: with)?(?: me)?(?: first)?`,
    ],
    'ask-first': [
      `${ASK} before ${CHANGE}`, `before ${CHANGE} ${ASK}`, `(?:show|tell|give) me (?:the|a|your) plan (?:first|before ${CHANGE})`,
      `${DONT} ${CHANGE} without (?:asking(?: me)?|my (?:approval|permission))(?: first)?`, '(?:ask me|check with me) first',
    ],
    'ask-unclear': [
      `${UNCLEAR} (?:please |just )?${ASK}(?: questions)?(?: before .+| ${GUESSING})?`, `${ASK}(?: questions)? ${UNCLEAR}`,
      `${ASK} ${GUESSING}`, 'dont (?:guess|assume) (?:just )?ask(?: me)?',
      'ask(?: me)? (?:any (?:\\w+ )?questions?|(?:some )?(?:clarifying|clarification|additional|follow.up) questions)(?: (?:that|if|you|so|before|first|of me|to (?:clarify|help))\\b.*)?',
    ],
    'carry-on': [
      `(?:${DONT}|dont keep) (?:ask|asking|check in|checking in)(?: me)?(?: for (?:my )?(?:permission|confirmation|approval))(?: .{1,30})?`,
      'stop asking(?: me)?(?: (?:so many )?questions)?',
      `(?:${DONT}|dont keep) (?:ask|asking|check in|checking in)(?: with)?(?: me)? (?:(?:before|about|for|after|at) (?:every|each) (?:little |small |single )?(?:step|change|thing|edit))`,
      '(?:do it|go ahead|proceed|continue|keep going|carry on) without (?:asking|checking in|checking with)(?: me)?',
      'work (?:more )?(?:autonomously|independently)', 'dont ask(?: me)? just (?:do it|go ahead|proceed)',
      'just do it (?:dont ask|no need to ask)(?: me)?', '(?:no need|you dont (?:need|have)) to (?:ask|check with) me(?: first)?',
    ],
    'tests': [
      'always (?:add|write|include) (?:unit )?tests(?: (?:with|for) .{1,40})?',
      '(?:add|write|include) (?:unit )?(?:tests|a test) (?:with|for) (?:every|each|any|all) (?:code )?(?:change|fix)e?s?',
    ],
    'tests-first': [
      '(?:write|add) (?:the |a )?(?:failing )?tests? first', '(?:use|do|follow) (?:strict )?(?:tdd|test.driven development)',
      'start with a failing test', 'i (?:like|prefer|want)(?: to (?:have|see))? (?:the )?tests (?:to be )?written (?:first|before the code)',
    ],
    'no-tests': [
      `${DONT} (?:write|writing|add|adding|create|creating) (?:any )?(?:new |more )?(?:unit )?tests(?: unless (?:i ask|asked).*)?`,
      'no (?:new )?tests (?:needed|unless (?:i ask|asked).*)',
    ],
    'test-results': [
      'always (?:show|include|report|tell)(?: me)? (?:the )?test (?:results|output)', 'report (?:the )?test results',
      'always (?:tell me|say|report|let me know) (?:(?:which|what) tests you ran|(?:whether|if) (?:the )?tests (?:pass|passed|ran))',
    ],
    'cited': [
      'cite (?:your |the )?(?:sources?|references|docs|documentation)',
      `(?:give|show) me (?:your |the )?${SOURCES} for (?:your |these |those |any )?claims`,
      `(?:show|list|link(?: to)?|include(?: links to)?) your ${SOURCES}(?: (?:when|whenever) you .+| for (?:every|each|any) claim)?`,
      `back (?:up your claims|your claims up) with (?:${SOURCES}|links)`,
    ],
    'uncited': [`${DONT} cit(?:e|ing)(?: (?:your |any )?sources)?`, `(?:no need for|i dont need) (?:the )?${SOURCES}`],
  },
  bare: {
    'short': [
      `${VERY}(?:shorter|briefer|more concise|less (?:verbose|wordy))`,
      `(?:(?:thats|that is|that was|this is|this was) )?(?:${WORDY}|${VERY}too (?:much text|many words|much to read))`,
      `(?:${WANT} )?${SHORT} ${KIND}(?: only)?`, `keep (?:it|things) ${SHORT}`, '(?:use )?(?:fewer|less) words', 'less text',
      `${NO} (?:fluff|filler|waffle)`, 'tldr', '(?:give me )?the short version',
      '(?:(?:what|thats|that is|that was|this is) an? )?(?:huge |giant )?wall of text', 'nice and (?:concise|brief|succinct)',
    ],
    'long': [`(?:(?:thats|that is|that was) )?${VERY}too (?:short|brief|terse)`, `(?:${WANT} )?${VERY}longer ${KIND}`],
    'bullets': [
      `(?:(?:${WANT}|in|as|more) )?${BULLETS}(?: (?:only|(?:instead of|rather than|not) ${PROSE}))?`, `${PUT} (?:in|as) ${BULLETS}`,
      'bullet(?:.?point)? (?:it|that|this)',
    ],
    'prose': [
      `(?:${NO}|not|fewer|too many|${DONT} (?:use|using)) ${BULLETS}`,
      `(?:write )?(?:in|use|write) ${PROSE}(?: (?:instead of|rather than|not) ${BULLETS})?`, 'prose(?: only)?', 'no more lists',
    ],
    'steps': ['(?:use|in|as) (?:numbered steps|a numbered list)', 'number the steps'],
    'tables': ['(?:as|in) a table', '(?:give me|show me) (?:it|this|that|them) (?:in|as) a table', 'i prefer tables'],
    'no-tables': ['no (?:more )?tables', 'stop using tables', 'too many tables'],
    'detailed': [
      `(?:(?:i need|i want|give me) )?${VERY}more (?:details?|depth)(?: (?:on|about) (?:that|this))?`, 'not enough detail',
      `(?:${WANT} )?${FULL} ${EXPLANATION}`,
    ],
    'code-first': [`(?:start|begin) with ${CODE}`, 'code only'],
    'outcome-first': [`(?:${SHOW} )?${OUTCOME} (?:first|up front)`, `(?:start|begin|open) with ${OUTCOME}`],
    'unexplained': [`(?:(?:thats|that is|that was) )?${VERY}too (?:much detail|detailed)`, 'less detail'],
    'plain': [
      `(?:${NO}|less|too much) jargon`, 'in (?:plain|simple|laymans) (?:english|terms|words|language)',
      '(?:(?:thats|that is) )?too technical', 'use (?:plain|simple|simpler) (?:english|words|language)',
    ],
    'cited': [`(?:with|include|provide|give) ${SOURCES}`],
    'uncited': [`${NO} citations`],
  },
  pointing: {
    short: [`(?:make|say) (?:it|that|this) ${SHORT}`, 'shorten (?:it|that|this)', `(?:its|it is) ${WORDY}`],
    long: ['make (?:it|that|this) longer'],
    tables: ['(?:put|present|format) (?:it|this|that) (?:in|as) a table', 'use (?:a table|tables)'],
  },
  approves: [
    `${FORMAT} (?:is|was|works) ${RIGHT}`, `${FORMAT} works(?: well)?`, `i (?:really )?(?:like|love|prefer) ${FORMAT}`,
    '(?:keep|keep using|stick (?:to|with)) (?:this|that) (?:format|length)',
    `(?:(?:thats|that is|this is) )?(?:exactly |just )?(?:the |a )?(?:right|perfect|great|good|ideal) (?:format|length|level of detail)`,
    `love ${FORMAT}`,
    '(?:thats|that is|this is) (?:exactly |just )?(?:the (?:format|length) i (?:want|wanted|like)|how i (?:want|like) (?:my |your )?(?:answers|replies|reports))',
    '(?:answer|reply|respond|keep answering) like (?:this|that)',
  ],
  rejects: ['i (?:dont like|do not like|hate) (?:this|that) format', '(?:this|that) format is (?:hard|bad|awful|terrible|unreadable)'],
  length: 'length|detail',
  layout: 'layout|structure|formatting',
  contexts: {
    code: 'code changes',
    explanations: 'explanations?|explain(?:ing)?|eli5|walk me|understand',
    reports: `${REPORTS}|summari[sz]\\w+|reporting|your updates`,
    writing: WRITING,
  },
  setting: `(?:for|in|with) (?:your |all )?(?:${KIND}|code changes)|when (?:you )?(?:explain|report|answer|summari[sz])\\w*(?: \\w+){0,3}`,
  asks: {
    writing: '(?:write|draft|rewrite|give me|suggest)(?: \\w+){0,4} (?:e-?mail|post|article|essay|letter|announcement|readme|'
      + 'commit message|pr description|release notes)',
    reports: 'summari[sz]e|summary|recap|status|report on|a report|what (?:did|have) you|review',
    explanations: 'explain|describe|compare|tell me|walk me|(?:^|[.?!,] )(?:why|how|what|whats|which|where)',
  },
  makes: 'add|create|build|implement|make|change|update|fix|write|rewrite|refactor|rename|replace|remove|generate|render|display|edit|move',
  document: 'readme|docs?|documentation|changelog|comments?|md',
  others: '^(?:if|before|when|whenever|unless|once|after|because|otherwise)|(?<!you )(?:should|must|shall|will|needs to|has to|'
    + 'can)(?! you)|(?:tell|ask|want|get|have|make|let) (?:it|him|her|them|the \\w+) to|said|says',
  scripted: '(?:system|the|this|a|following|agent|llm) prompt|chatbot|persona|you are an?|instructions for|sub-?agent',
  once: 'this time|this once|for once|for now|for this one|just here',
  always: 'always|from now on|going forward|in general|future|i prefer',
  complains: 'too|stop|less|fewer|shorter|longer|more|no|not|dont|just',
  answers: `answers?|answering|repl(?:y|ies|ying)|respond|responses|explanations?|explain(?:ing)?|${REPORTS}|`
    + 'your (?:response|messages?|updates)|(?:talk|speak|write) to me|address me',
  own: 'answers|replies|explanations|your (?:answer|reply|responses?|reports?|summaries|messages)|(?:status|progress|final) (?:reports|updates)',
  form: 'short\\w*|brief\\w*|concise\\w*|terse|long\\w*|verbose|detail\\w*|bullet\\w*|tables?|lists?|prose|paragraphs?|sentences?|words|'
    + 'lines|headings?|headers|markdown|emojis?|bold|tone|'
    + '(?:in)?formal\\w*|friendly|plain\\w*|jargon|first|start\\w*|begin|end|lead|finish|close|open|format\\w*|examples?|diagrams?|'
    + 'analog\\w+|sources|cit\\w+|links|apolog\\w+|preamble|summary|tldr|'
    + 'english|spanish|german|chinese|french|japanese|portuguese|numbered|sections?|haikus?|mention|include|sign',
  program: 'api|endpoints?|http|json|xml|csv|pdf|server|handlers?|routes?|status codes?|database|cache\\w*|bot|chatbot|customers?|users?|'
    + 'page|component|(?:coverage|crash|bug|error|sales) reports?|'
    + 'comments?|docstrings?|folder|directory|\\w+/\\w*|\\w+\\.\\w{1,4}',
};
