// How people answer an agent's work. Each pattern is matched from the start of a clause, in lower case, without accents, apostrophes or
// spaces between Han characters. A clause that negates or supposes therefore matches nothing. `$` asks that the clause end there.

export interface Words {
  /** Skipped at the start of a clause. */
  filler: string;
  /** Begins a new clause. */
  joint: string;
  /** Turns a question into a request. */
  polite: string;
  praise: string;
  /** Says that the work is not what was wanted. */
  fault: string;
  /** Does so even as a question. */
  reproach: string;
  /** A refusal, which corrects only when more follows and nothing was asked. */
  no: string;
  /** Puts something in the place of what was just done. */
  instead: string;
  undo: string;
  halt: string;
  /** Anywhere in the message, it takes the shine off praise and silence. */
  reservation: string;
  /** What follows "no" without correcting anything. */
  content: string;
  /** The agent's question that asks nothing, anywhere in it. */
  closer: string;
  /** Words that tell no choice from another. */
  slight: string;
}

const IT = '(?:that|this|it|these|those|(?:that|this|the|your) (?:last )?(?:change|edit|fix|code|approach|version|solution|one)s?)';
const IS = `(?:thats|its|${IT} (?:is|was|are|looks?))`;
const VERY = '(?:(?:really|very|so|just|all|much|way|totally|completely|absolutely|still|far) )*';
const FINE = '(?:perfect|great|excellent|awesome|beautiful|brilliant|lovely|nice|fantastic|wonderful|amazing|spot on)';
const THANKS = '(?: now| to me| thanks| thank you| thx)*$';

const english: Words = {
  filler: 'ok|okay|oh|ah|hm+|ugh|wow|well|yes|yeah|yep|please|pls|just|actually|now|so|lets|thanks|sorry|i think|i want you to|go ahead and',
  joint: 'but|and then|and',
  polite: '(?:can|could|would|will) you',
  praise: `(?:${IS} |looks? )?${VERY}${FINE}${THANKS}|(?:${IS}|looks?|looking) ${VERY}(?:good|right|correct|clean)${THANKS}|lgtm|much better${THANKS}|`
    + `(?:good|great|nice|excellent) (?:job|work|one)${THANKS}|(?:well|nicely) done|(?:i )?(?:love|like) (?:it|this|that)${THANKS}|(?:you )?nailed it|`
    + `(?:${IS} )?(?:exactly|just) what i (?:wanted|needed|meant|asked for)|(?:${IT} )?work(?:s|ed) (?:great|perfectly|well|like a charm)${THANKS}|👍|💯`,
  fault: `(?:${IS} )?${VERY}(?:wrong|incorrect)$|${IS} ${VERY}(?:wrong|incorrect|overkill|over ?engineered|ugly|too (?:complex|complicated|verbose|clever|much))|`
    + `(?:(?:${IS} )?not|${IT} isnt) (?:quite |at all )?(?:what i (?:asked|wanted|meant|said)|right$|correct$|like (?:that|this)|how we)|`
    + 'wrong (?:file|place|approach|way|function|one)|i (?:didnt|did not|never) (?:ask|tell you|say|want)|i (?:told|asked) you (?:not )?to|i said|'
    + `you (?:shouldnt have|should not have|should have|werent supposed to|were supposed to|misunderstood|broke|ignored)|i (?:dont like|do not like|hate) ${IT}`,
  reproach: 'why (?:did|would|have) you (?:even|just)|who (?:told|asked) you|didnt i (?:say|tell you)',
  no: 'no+|nope|nah',
  instead: '(?:use|do|make|put|write|call|name|keep|return)(?: \\S+){1,8} instead(?: of (?:that|this|it))?$',
  undo: '(?:revert|undo|roll ?back|discard|back out)(?:$| (?:that|this|it|these|those|your|all|everything|what you|the (?:\\S+ ){0,3}(?:change|edit|commit|refactor)s?|'
    + `\\S+\\.\\w+))|(?:put|change|roll|switch|take|set) ${IT} back|restore (?:it|that|\\S+\\.\\w+|the (?:old|original|previous))|`
    + 'go back to (?:how|what|the (?:old|original|previous))|(?:remove|delete|throw away|get rid of) (?:what you|the (?:\\S+ ){1,3}(?:that )?you (?:just )?(?:added|wrote|made|created))',
  halt: '(?:stop|wait|hold on|hang on|halt|abort|cancel|whoa)(?: stop| wait| it| that| right there)*$',
  reservation: 'but|however|except|though|although|broke|broken|breaks|fails?|failing|failed|crash(?:es|ed)?|bug|error|wrong|still|doesnt|isnt|not working',
  content: `problem|worries|need|rush|thanks|thank you|leave|keep|never ?mind|nothing|i meant to|my (?:bad|mistake)|${IS} (?:fine|ok|okay|all|good|enough)`,
  closer: '(?:anything|something|what) else|what (?:would you like|do you want|should i|shall i)(?: me)?(?: to)? (?:do|work on)|how can i help|whats next',
  slight: 'it|them|that|this|these|those|the|an?|one|my|our|your|then|too|for|now|first|only|instead|to|in|with|do|go|not|dont|i|you|we',
};

const spanish: Words = {
  filler: 'vale|bueno|ok|si|oye|pues|por favor|porfa|ahora|mejor|gracias|creo que',
  joint: 'pero|y luego|y',
  polite: 'puedes|podrias',
  praise: '(?:(?:asi )?(?:esta|quedo|ha quedado|funciona) )?(?:perfecto|genial|excelente|estupendo|muy bien|perfectamente|de maravilla)(?: gracias)?$|'
    + '(?:buen|gran|excelente) trabajo|bien hecho|me (?:encanta|gusta)(?: mucho| asi)?$|(?:es )?(?:justo|exactamente) lo que (?:queria|necesitaba|pedi)|mucho mejor$|se ve bien$',
  fault: '(?:eso |esto )?esta mal|(?:eso |esto )?no es (?:lo que (?:te )?(?:pedi|queria|dije)|correcto|asi|eso)|asi no$|no te (?:pedi|he pedido|dije)|te (?:dije|pedi) que|'
    + 'no (?:deberias|debiste|tenias que) haber|te (?:equivocaste|has equivocado)|no me gusta(?: eso| esto| asi| nada)?$|(?:has roto|rompiste)|es demasiado (?:complejo|complicado)',
  reproach: 'quien te (?:dijo|pidio|ha pedido)|no te dije',
  no: 'no+|que no',
  instead: '(?:usa|utiliza|haz|pon|escribe)(?: \\S+){1,8} en su lugar$',
  undo: '(?:deshaz|deshacer|revierte|revertir|descarta|descartar)(?:l[oa]s?)?(?:$| (?:eso|esto|todo|lo que|tus?|(?:el|los|ese|esos|este) (?:ultimos? )?(?:cambios?|commit)|\\S+\\.\\w+))|'
    + '(?:dejalo|ponlo) como estaba|vuelve a (?:como estaba|la version anterior)|restaura (?:el original|la version anterior|\\S+\\.\\w+)',
  halt: '(?:para|espera|alto|detente|cancela)(?: ya| un momento)?$',
  reservation: 'pero|aunque|sin embargo|excepto|falla|fallan|roto|error|mal|sigue|no funciona',
  content: 'gracias|dejalo|nada|esta bien|asi esta bien|eso es todo|no hace falta',
  closer: 'algo mas|que mas|en que (?:mas )?puedo ayudar',
  slight: 'el|la|lo|los|las|una?|eso|esto|de|en|con|solo|no|primero',
};

const german: Words = {
  filler: 'ok|okay|ja|also|ach|hm+|bitte|jetzt|danke|einfach|ich glaube',
  joint: 'aber|und dann|und',
  polite: '(?:kannst|koe?nntest|wue?rdest) du',
  praise: '(?:das ist |ist |das passt |passt |(?:das )?funktioniert )?(?:perfekt|super|prima|klasse|toll|ausgezeichnet|wunderbar|sehr gut|sehr schoe?n)(?: so| danke)*$|'
    + '(?:das )?sieht (?:sehr )?(?:gut|super) aus$|gute arbeit|gut gemacht|(?:das )?gefae?llt mir(?: gut)?$|genau (?:so|richtig)$|genau das wollte ich|viel besser$',
  fault: '(?:das ist |ist )?(?:ganz |voe?llig )?falsch$|das ist (?:falsch|nicht (?:richtig|das|was ich)|(?:viel )?zu (?:kompliziert|komplex))|so nicht$|nicht so$|das stimmt nicht|'
    + '(?:das|so) (?:wollte|meinte|habe) ich (?:das )?nicht|so war das nicht gemeint|ich (?:habe|hatte|hab) (?:dir )?(?:doch )?gesagt|du (?:solltest|hae?ttest) (?:\\S+ ){0,3}nicht|(?:das )?gefae?llt mir nicht',
  reproach: 'wer hat (?:dir )?gesagt|habe ich nicht gesagt',
  no: 'nein|nee+|noe?',
  instead: '(?:nimm|nutze|benutze|verwende|mach|schreib|schreibe)(?: \\S+){0,4} stattdessen',
  undo: '(?:mach|mache|das|es|alles|die|den)(?: (?!nicht)\\S+){0,5} rue?ckgae?ngig(?: machen)?$|rue?ckgae?ngig(?: machen)?$|(?:nimm|setz|setze|roll|dreh)(?: (?!nicht)\\S+){1,5} zurue?ck$|'
    + 'verwirf (?:das|es|alles|die|deine)|stell(?:e)?(?: (?!nicht)\\S+){1,5} wieder her$',
  halt: '(?:stopp|halt|warte|moment|abbrechen|hoe?r auf)(?: mal| kurz)?$',
  reservation: 'aber|allerdings|jedoch|ausser|kaputt|fehler|falsch|immer noch|funktioniert nicht|schlae?gt fehl',
  content: 'danke|lass|nichts|passt|schon gut|alles gut|das wars|das reicht',
  closer: 'noch (?:etwas|was)|sonst noch|wie kann ich (?:\\S+ )?helfen',
  slight: 'es|sie|ihn|das|die|der|den|eine?n?|mal|nur|zuerst|lieber|nicht|mit|ich|du',
};

const chinese: Words = {
  filler: '好的|嗯|哦|请|麻烦|帮我|你?还是|先|谢谢',
  joint: '但是|不过|然后',
  polite: '你?(?:能不能|可不可以|可以|能)',
  praise: '(?:这样|这个|效果|看起来)?(?:完美|太棒|太好|很好|非常好|很棒|真棒|不错|很不错|漂亮|好多)了?$|(?:做|干|写|改)得(?:很|真|非常)?(?:好|不错|漂亮)$|(?:这)?(?:正|就)是我想?要的',
  fault: '(?:这样?|这个)?(?:完全)?(?:不对|错了)啊?$|(?:这)?不是我想?要的|不是这样|不是这个意思|你(?:搞|弄|改|写|理解)错了|我没(?:有)?(?:让|叫|要求)你|我(?:说过|不是说)|你不应该|太复杂了$|我不喜欢这',
  reproach: '谁(?:让|叫)你|我不是说',
  no: '不是|不行|不',
  instead: '(?:别|不要)这[样么](?:写|做|改)',
  undo: '(?:撤销|撤回|回滚|还原|回退)(?:$|吧|一下|掉|刚才|这|那|你|上|所有|全部|修改|改动)|(?:把[^不别]{1,20})?(?:改回去|改回来|恢复原样|恢复原状)|把[^不别]{1,20}(?:撤销|撤回|回滚|还原)',
  halt: '(?:停|停下|停止|停一下|等等|等一下|住手)$',
  reservation: '但是|不过|可是|报错|失败|还是不|坏了|不对|有问题',
  content: '不?用了|谢谢|没事|没关系|就这样|算了',
  closer: '还有(?:什么|其他|别的)|需要我做什么',
  slight: '吧|就行|就好|好了',
};

export const TABLES: readonly Words[] = [english, spanish, german, chinese];
