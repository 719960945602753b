import type { Words } from './words';

const ANSWER = '(?:(?:deine|die|diese) )?(?:antwort(?:en)?|erklarung(?:en)?|berichte|zusammenfassungen)';
const SHORT = '(?:(?:viel|etwas|bitte|immer) )*(?:kurz|kurzer|knapp|knapper)(?: und (?:knapp|bundig))?';
const WANT = '(?:ich (?:will|mochte|bevorzuge|mag)|gib mir|nutze|verwende|benutze)';
const SAY = '(?:antworte|erklare?)(?: (?:mir|es|das|bitte|immer))*';
const BULLETS = '(?:stichpunkten?|aufzahlungen|aufzahlungspunkten?|bullet.?points)';
const ASK = 'frage?(?: (?:mich|bitte|immer|erst|vorher|nach))*';

export const german: Words = {
  filler: 'bitte|danke|aber|und|immer|nur|einfach|jetzt|ab jetzt|ab sofort|in zukunft|nachstes mal',
  polite: '(?:kannst|konntest) du',
  tail: 'bitte|danke|ab jetzt|in zukunft|nachstes mal|in (?:deinen )?(?:antworten|berichten|erklarungen)',
  joint: 'aber|und(?! (?:knapp|bundig))|dann',
  sure: {
    'short': [
      `(?:fasse? dich|${SAY}|halte? ${ANSWER}) ${SHORT}`, `(?:dich )?${SHORT} (?:fassen|antworten)`,
      `(?:${WANT} )?(?:kurze|kurzere|knappe) (?:antworten|erklarungen|berichte)`, `${ANSWER} (?:ist|sind|war) (?:mir )?(?:viel )?zu lang`,
      'komm (?:zum|auf den) punkt',
    ],
    'long': [`(?:${WANT} )?langere antworten`, `${ANSWER} (?:ist|sind|war) (?:mir )?zu (?:kurz|knapp)`],
    'bullets': [`${SAY} (?:in|mit) ${BULLETS}`],
    'prose': [`${SAY} (?:im|in|als) flie(?:ß|ss)text`],
    'steps': [`${SAY}(?: .{1,60})? schritt fur schritt`],
    'tables': [`${SAY} (?:als|in einer|mit einer) tabelle`],
    'detailed': [
      `${SAY}(?: .{1,60})? (?:ausfuhrlich(?:er)?|im detail|genauer)`, `(?:${WANT} )?ausfuhrliche(?:re)? (?:antworten|erklarungen)`,
    ],
    'unexplained': ['(?:keine|ohne) erklarung(?:en)?'],
    'plain': [`${SAY}(?: .{1,60})? (?:einfach(?:er)?|in einfachen worten)`],
    'code-first': ['(?:(?:zeige?|gib) mir )?(?:(?:zuerst|erst|nur|einfach) (?:den |der )?code|(?:den )?code zuerst)'],
    'outcome-first': ['(?:zuerst das (?:ergebnis|fazit)|(?:das )?(?:ergebnis|fazit) zuerst)'],
    'reasons-first': ['(?:erst|zuerst) (?:erklaren|die erklarung)'],
    'ask-big': [
      `${ASK} (?:vor gro(?:ß|ss)(?:er)?en anderungen(?: nach)?|bevor du gro(?:ß|ss)(?:er)?e anderungen machst)`,
      'vor gro(?:ß|ss)(?:er)?en anderungen (?:bitte )?(?:nach)?fragen',
    ],
    'ask-first': [`${ASK} bevor du (?:etwas|irgendwas) anderst`],
    'ask-unclear': [`${ASK} wenn (?:etwas unklar ist|du unsicher bist)`, `wenn (?:etwas unklar ist|du unsicher bist) ${ASK}`],
    'carry-on': ['hor auf (?:zu fragen|nachzufragen)', 'mach (?:einfach )?weiter ohne (?:zu fragen|nachzufragen)'],
    'tests': ['schreibe? immer tests'],
    'tests-first': ['schreibe? (?:zuerst die tests|die tests zuerst)'],
    'no-tests': ['schreibe? keine (?:neuen )?tests'],
    'cited': ['(?:nenne?|zitiere) (?:immer )?(?:deine |die )?quellen', 'gib (?:immer )?(?:deine |die )?quellen an'],
    'uncited': ['keine quellenangaben'],
  },
  bare: {
    'short': ['(?:viel |etwas )?(?:kurzer|knapper)', '(?:das (?:ist|war) )?(?:viel )?zu (?:lang|viel text)'],
    'long': ['(?:das (?:ist|war) )?zu (?:kurz|knapp)'],
    'bullets': [`(?:${WANT}|in|als) ${BULLETS}`],
    'prose': [`(?:keine|ohne) ${BULLETS}`],
    'tables': ['als tabelle'],
    'no-tables': ['keine tabellen'],
    'detailed': ['ausfuhrlicher', 'mehr details'],
  },
  pointing: { short: ['mach (?:es|das) kurzer'] },
  approves: [
    '(?:dieses|das) format ist (?:genau )?(?:richtig|perfekt|super)', '(?:dieses|das) format gefallt mir',
    'die lange ist (?:genau richtig|perfekt)',
  ],
  rejects: ['(?:dieses|das) format gefallt mir nicht'],
  length: 'lange',
  layout: 'aufbau',
  contexts: { code: 'codeanderungen', explanations: 'erklar\\w*', reports: 'bericht\\w*|zusammenfassung\\w*', writing: 'e-?mails|entwurfe' },
  setting: '(?:in|bei) (?:deinen )?(?:antworten|berichten|erklarungen)',
  asks: {
    writing: '(?:schreibe?|entwirf)(?: \\w+){0,3} (?:e-?mail|artikel|brief|nachricht)',
    reports: 'zusammen|zusammenfassung|bericht',
    explanations: 'erklare?|warum|wie funktioniert',
  },
  makes: 'fuge?|erstelle?|baue?|implementiere|mache?|andere|aktualisiere|behebe|schreibe?|entferne',
  document: 'doku|dokumentation|kommentare?',
  others: '^(?:wenn|falls|weil)|soll(?:te|en|ten)?|muss|mussen|sagte?',
  scripted: '(?:der|den|einen) prompt',
  once: 'diesmal|dieses mal|vorerst|ausnahmsweise',
  always: 'immer|ab jetzt|ab sofort|in zukunft',
  complains: 'zu|kurzer|knapper|ausfuhrlicher|mehr|keine|nur',
  answers: 'antwort\\w*|erklar\\w+|berichte?n?|zusammenfassung\\w*|sprich',
  own: 'deinen? antworten',
  form: 'kurz\\w*|knapp\\w*|ausfuhrlich\\w*|stichpunkt\\w*|tabellen?|listen?|absatze?n?|satze?n?|ton|beginn\\w*|enden?|beispiele?n?|'
    + 'deutsch|englisch',
  program: 'nutzer|benutzer|kunden?|seite|datenbank|ordner|kommentare?n?',
};
