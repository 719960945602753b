// The phrases by which people speak of what they have not settled. `a [b] (c|d)` is written as in the reader's tables.

export type Cue =
  /** Opens a success signal, or closes one: "done when …", "… 就算完成". */
  | 'done' | 'doneAfter' | 'fails' | 'failsAfter'
  /** `rather` needs its `than`, and `evenIf` its `price`. */
  | 'weighs' | 'rather' | 'than' | 'evenIf' | 'price'
  /** One `virtue` that `beats` another: "clarity over speed". */
  | 'virtue' | 'beats'
  /** Being `unsure` is an unknown only about a `choice`, and never about a `fault`. `shrugs` counts only where a clause begins. */
  | 'undecided' | 'unsure' | 'shrugs' | 'choice' | 'or' | 'fault'
  /** A `verdict` follows its subject, and `likes` goes before it. Neither counts in what is `unreal`. */
  | 'verdict' | 'likes' | 'accepts' | 'unreal' | 'talk'
  | 'disagrees' | 'yields' | 'but' | 'settles' | 'delegates'
  /** Work that is costly to redo: `sweeping`, or `builds` with a `foundation`, unless it is `slight`. */
  | 'sweeping' | 'builds' | 'foundation' | 'slight'
  | Field
  /** Words that name no subject. */
  | 'filler';

export const FIELDS = ['storage', 'access', 'interface', 'hosting', 'looks'] as const;
type Field = (typeof FIELDS)[number];

/** They may stand anywhere in a phrase, and are passed over. */
export const ADVERBS = new Set('still really honestly just now very pretty quite totally completely entirely absolutely actually'.split(' '));

export type Words = Record<Cue, string>;

const I_AM = "(i'm|i am|we're|we are)";
const I_DONT = "(i|we) (don't|do not) [yet]";
const FLAW = '(slow|fast|big|small|large|long|short|dark|bright|light|busy|noisy|wide|narrow|tall|thin|tight|loud|verbose|complex|complicated|'
  + 'cramped|crowded|cluttered|formal|plain|subtle|aggressive|heavy|clever|generic|vague|close|far|wordy|flashy|dense|'
  + 'pale|faint|bold|bulky|harsh|fancy|colorful|colourful|prominent|abrupt|fiddly|abstract)';
const RATHER = '[a bit|a little|kind of|kinda|sort of|rather|so|super]';
const LOOK = '(good|great|nice|perfect|better|worse|bad|ugly|weird|odd|off|awful|terrible|clunky|sluggish|cramped|cluttered|messy|dated|clean|cleaner|'
  + 'confusing|cheap|laggy|snappy|busy|crowded|wrong|closer|bland|boring|plain|janky|hacky|awkward|outdated|amateur|amateurish|empty|heavy|'
  + 'slow|smooth|polished|out of place|washed out)';

const english: Words = {
  done: "(it's|it is|this is|that's|we're|we are|you're|you are|task is|feature is) (done|finished|complete|a success) (when|once|if|only when), "
    + '(consider|call) (it|this) (done|finished|a success) (when|once|if), (counts|count) as (done|success|a success) (when|once|if), '
    + 'success (means|is|looks like|would be|criteria|criterion), done (when|means|looks like), acceptance (criteria|criterion), definition of done, '
    + "(i'll|i will|i'd|i would|we'll) be (happy|satisfied) (when|once|if|as long as), (i'll|i will|we'll|we will|you'll) know it (works|worked) (when|if), "
    + "(i'll|i will|i'd|i would|i|we) (consider|call) (it|this) (done|finished|good|a success|a win) (when|once|if), "
    + "(it's|it is|this is|that's) (good enough|a win|ready to ship|ready to merge) (when|once|if), good enough (means|is when), "
    + "we can (ship|release) [it|this] (when|once|as soon as), success for (me|us) (is|means), (the|my) bar [here] is, a good (result|outcome) (is|would be), "
    + "(i'll|i will) (accept it|sign off) (when|once|if), (it's|it is|this is) not (done|finished) (until|unless), "
    + "(it|this) isn't (done|finished) (until|unless)",
  doneAfter: "[then|and] (we're|we are) done, (is|would be) (a success|the definition of done), would be a [big] win, counts as (done|success)",
  fails: "(it's|it is|this is|that's|it would be|it'd be) (a failure|a disaster|unacceptable|a dealbreaker|a deal breaker|useless|no good) if, "
    + "failure (means|looks like|is when|criteria), (we've|we have|this has|it has) failed if, (counts|count) as (failed|a failure|failure) if, "
    + `the worst (outcome|result|thing|case) would be, ${I_AM} (worried|concerned) (that|about), my [main|biggest|only] (worry|fear|concern) is, `
    + "the last thing (i|we) (want|need) is, what (i|we) (can't|cannot) (have|accept) is, (i|we) (can't|cannot) (afford to|risk), "
    + "(i'd|i would) hate (for|it if), "
    + "(i'll|i will|i'd|i would) be (upset|unhappy|disappointed|annoyed) if, (it would be|it'd be) (bad|terrible|awful|a nightmare) if, "
    + "what (worries|scares) me [most] is, (the|my) nightmare [scenario] (is|would be), (i'll|i will) reject (it|this) if",
  failsAfter: "(is|are|would be|that's|it's) (unacceptable|not acceptable|a dealbreaker|a deal breaker|a showstopper|a no go), "
    + "(would be|that's|counts as) (a failure|a disaster), (we've|we have) failed, would be (a nightmare|catastrophic|terrible), is a (non starter|nonstarter)",
  weighs: '(matters|matter|counts) [much|far] (more|less) [to me|to us|here] than, (is|are) [much|far|way] (more|less) important [to me|to us|here] than, '
    + `(i|we) care [much] (more|less) about, ${I_AM} (willing|happy|ready) to (trade|sacrifice|give up), (i'd|i'll|i would|we can) (trade|sacrifice), `
    + '(takes|take) priority over, [an] acceptable (tradeoff|trade off), even at the (cost|expense) of, '
    + "(is|are) (a price|a cost) (i'm|we're) (willing|happy) to pay, is a (fair|small) price (for|to pay), (is|are) worth the extra, (is|are) secondary to",
  rather: "(i'd|i would|we'd|we would) [much] rather, (prioritize|prioritise|favor|favour), (i|we) value, (i'd|i would) take, (optimize|optimise) for",
  than: 'than, over',
  evenIf: `even if, ${I_AM} (fine|ok|okay) with, (i|we) can live with, (i|we) (don't|do not) (mind|care if), (it's|it is) (fine|ok|okay) if`,
  price: 'slower, uglier, (takes|take) longer, (costs|cost) more, more (code|memory|work|verbose|expensive), less (elegant|flexible|efficient|accurate), '
    + "[some] duplication, [some] downtime, (it's|it is) [a bit|a little] (slow|ugly|hacky|verbose|rough)",
  virtue: 'speed, performance, simplicity, clarity, readability, correctness, safety, security, accuracy, quality, quantity, maintainability, flexibility, '
    + 'brevity, cleverness, elegance, stability, consistency, convenience, polish, features, completeness, reliability, latency, throughput',
  beats: 'over, before, above, beats, trumps, comes before, wins over',
  undecided: "(i|we) (haven't|have not) [yet] (decided|settled|chosen|picked|made up my mind), (i|we) (can't|cannot) decide, "
    + `${I_AM} (undecided|torn|on the fence|deciding|debating), (is|are) (undecided|tbd|an open question|up in the air|to be decided), `
    + `(i|we) (need|have yet) to decide, ${I_AM} (in|of) two minds, (i'm|i am|we're|i keep|we keep) going back and forth (on|between|about), `
    + `(isn't|is not|aren't|are not|hasn't been|has not been) (decided|settled), ${I_AM} (weighing|wavering)`,
  unsure: `${I_AM} not [yet] (sure|certain), ${I_AM} (unsure|uncertain), ${I_DONT} know, (i|we) have no (idea|clue), i dunno, `
    + `(i|we) (haven't|have not) (figured|worked) out, ${I_AM} (figuring|working) out, i (can't|cannot) tell`,
  shrugs: "not sure, unsure, no idea, no clue, dunno, idk, (haven't|have not) figured out, (don't|do not) know, (haven't|have not) decided, "
    + "(can't|cannot) decide, undecided, open question",
  choice: '(whether|how|what|where|which) to, (if|whether|how|what) (i|we) (want|need|like), should, (i|we) want, (is|are|would be|works|fits) (best|better), '
    + 'to (use|pick|choose|go with), yet',
  or: 'or, versus, vs, between',
  fault: "why, (what|what's) (happened|happens|went wrong|wrong|going on), what is (wrong|going on|happening), (cause|causes|caused|causing), "
    + 'for some reason, error, bug, broke, broken, fails, failing, related, (current|currently), you (did|mean|meant|changed|want)',
  verdict: `(is|are|looks|look|feels|feel|seems|reads) [way|far|much|a bit|a little] too ${FLAW}, `
    + `(looks|look|feels|feel|reads) [much|so|a bit|a little|a lot|kind of|kinda|way|super] ${LOOK}, `
    + `(is|are|seems|seem) ${RATHER} (ugly|clunky|cluttered|cramped|confusing|overcomplicated|overengineered|janky|awkward|`
    + `distracting|unreadable|unintuitive), `
    + `(is|are) ${RATHER} hard to (read|see|use|follow|find), (doesn't|does not|don't|do not) (look|feel) (right|good|great), `
    + "(isn't|aren't) what i (wanted|had in mind|pictured), "
    + '(is|are) (much|way|a lot) (better|worse|cleaner|clearer|nicer), (is|are) exactly (right|what i wanted), (is|are) not what i (wanted|had in mind)',
  likes: "i (like|love|hate|dislike) (the|how|this|these), i (don't|do not) (like|love) (the|how|this|these), [there is|there are] too (many|much), "
    + "[i'm|i am] not (a fan of|happy with|keen on|crazy about|loving) (the|how|these)",
  accepts: 'good, great, nice, perfect, right, wanted, better',
  unreal: 'if, unless, when, whenever, whether, would, should, could, might, will, must, until, so that, (make|makes|ensure|check|verify|to), that, which',
  talk: 'plan, planning, roadmap, spec, draft, above, '
    + 'idea, option, options, proposal, suggestion, suggestions, approach, solution, everything, rest, answer, answers, response, reply, explanation',
  disagrees: "i [strongly] disagree, i (don't|do not) agree, (i'm|i am) not convinced, (you're|you are) wrong, "
    + "i (don't|do not) buy (that|it|your), i (don't|do not) think (you're|you are|that's|that is) right, we disagree, agree to disagree, "
    + "i (don't|do not) think (that's|that is|this is|it's) (a good idea|the right approach|the right call|the way to go), "
    + "i think (you're|you are) (wrong|mistaken), [i think] (that's|that is) (a bad idea|the wrong approach|the wrong call), i see (it|this|that) differently, "
    + "(i'm|i am) not (sold on|persuaded|with you on), (i'm|i am) (skeptical|sceptical), i beg to differ, "
    + "(i'd|i would|i have to|i want to) push back, i (have to|must) disagree",
  yields: "(you're|you are) right, fair (enough|point), good point, you (convinced|have convinced) me, i agree, agreed, [do it] your way",
  but: 'but, however',
  settles: "(let's|we'll|i'll|we will) (go with|use|take|pick), (go|going) with, (i|we|i've|we've) (decided|chose|picked|settled on), it is then",
  delegates: "you (decide|choose|pick), up to you, your call, whatever you (think|prefer), (i don't|don't) care",
  sweeping: 'rewrite, redesign, rearchitect, re architect, rebuild, overhaul, migrate, restructure, from scratch, architecture, '
    + '(across|throughout) the (app|codebase|project|site), the (whole|entire) (app|codebase|project|site|ui|frontend|backend), '
    + '(all|every) [the] (pages|screens|page|screen)',
  builds: 'design, build, create, implement, set up, add, write, scaffold, define, replace, switch, move',
  foundation: 'schema, (data|domain) model, database, migration, migrations, (storage|persistence|data) layer, authentication, auth, login system, '
    + '(public|rest|graphql) api, protocol, file format, design system, infrastructure, billing, payments, backend, framework',
  slight: 'typo, typos, comment, comments, docstring, readme, sentence, paragraph, log line, wording, commit message, one line, '
    + '(a|one) test, this (function|line)',
  storage: 'database, db, schema, table, tables, migration, migrations, migrate, sql, postgres, postgresql, mysql, sqlite, mongo, '
    + 'mongodb, dynamodb, prisma, orm, '
    + 'storage, persistence, data model',
  access: 'auth, authentication, login, oauth, jwt, sso, cookies, permissions, roles',
  interface: 'api, endpoint, endpoints, graphql, grpc, protocol, websockets, polling',
  hosting: 'deploy, deployment, hosting, infrastructure, aws, gcp, azure, kubernetes, terraform, serverless, vercel',
  looks: 'look, looks, feel, layout, theme, style, styling, redesign, ui, tone, design system, palette',
  filler: 'the, a, an, it, this, that, these, those, all, and, but, so, ok, okay, yes, yeah, yep, no, also, i, we, you, is, are, be, of, in, on, '
    + 'for, with, to, about, one, thing, things, way, use, need, want, sure, know, yet, new, code, app, here, there, great, good, thanks, though, well',
};

const spanish: Words = {
  done: '(está|estará|queda) (listo|terminado|hecho) cuando, (habremos|hemos) terminado cuando, criterios de (aceptación|éxito), el éxito (es|significa), '
    + 'me doy por satisfecho (si|cuando)',
  doneAfter: 'sería un éxito',
  fails: '(es|sería|será) (un fracaso|un desastre|inaceptable) (si|que), lo peor sería, me preocupa que',
  failsAfter: '(es|sería) (inaceptable|un fracaso|un desastre)',
  weighs: '[me] importa más, es más importante, tiene prioridad sobre, estoy (dispuesto|dispuesta) a sacrificar, aun a costa de',
  rather: 'prefiero, prioriza',
  than: 'antes que, por encima de',
  evenIf: 'aunque, no me importa que',
  price: 'más (lento|lenta|código|caro|feo), tarde más, cueste más',
  virtue: 'velocidad, rendimiento, simplicidad, claridad, legibilidad, seguridad, calidad, cantidad',
  beats: 'antes que, por encima de',
  undecided: 'no (he|hemos) decidido, no me decido, estoy (indeciso|indecisa), (está|queda) por decidir',
  unsure: 'no estoy (seguro|segura), no (sé|sabemos), no (tengo|tenemos) claro',
  shrugs: 'ni idea',
  choice: '(usar|elegir|quiero|queremos|debería|deberíamos|conviene|todavía|aún), es mejor',
  or: 'o, entre',
  fault: 'por qué, qué (pasó|pasa), error, falla, causa',
  verdict: '(es|son|está|están|queda|quedó|se ve) demasiado, (se ve|se ven|queda|quedó) [muy|mucho] (bien|mal|mejor|peor|feo|fea|raro|genial)',
  likes: '[no] me (gusta|gustan|encanta) (el|la|los|las|cómo)',
  accepts: 'bien, genial, mejor',
  unreal: 'si, cuando, debería, para que, haz',
  talk: 'plan, idea, opción, propuesta, todo, respuesta',
  disagrees: 'no estoy de acuerdo, no me convence, te equivocas, discrepo',
  yields: 'tienes razón, me has convencido',
  but: 'pero, sin embargo',
  settles: 'vamos con, usemos, (he|hemos) decidido, me quedo con',
  delegates: 'decide tú, tú decides, como quieras, me da igual',
  sweeping: 'reescribe, rediseña, migra, reestructura, desde cero, arquitectura, toda la (aplicación|app)',
  builds: 'diseña, crea, implementa, construye, añade, monta',
  foundation: 'esquema, modelo de datos, base de datos, migración, autenticación, api pública, infraestructura',
  slight: 'errata, comentario, frase',
  storage: 'base de datos, esquema, tabla, tablas, migración, almacenamiento',
  access: 'autenticación, permisos',
  interface: 'protocolo',
  hosting: 'despliegue, infraestructura',
  looks: 'aspecto, estilo, tema, rediseña, interfaz',
  filler: 'el, la, los, las, un, una, de, que, y, pero, eso, esto, sí, no, ya, ahora, así, vale, con, en, para, se, me, usar',
};

const german: Words = {
  done: 'fertig ist (es|das), (es|das) ist [erst] fertig, fertig sind wir, erfolg (heißt|bedeutet), abnahmekriterien, '
    + 'akzeptanzkriterien, ich bin zufrieden wenn',
  doneAfter: 'wäre ein erfolg',
  fails: 'das schlimmste wäre, gescheitert ist (es|das), meine [größte] sorge ist, ich befürchte',
  failsAfter: '(ist|wäre|sind) (inakzeptabel|nicht akzeptabel|ein fehlschlag|eine katastrophe|ein no go)',
  weighs: 'wichtiger als, hat vorrang vor, auch auf kosten',
  rather: 'lieber',
  than: 'als',
  evenIf: 'auch wenn, selbst wenn',
  price: 'langsamer, teurer, länger dauert, mehr code',
  virtue: 'geschwindigkeit, tempo, leistung, einfachheit, klarheit, lesbarkeit, sicherheit, qualität',
  beats: '[geht] vor',
  undecided: 'noch nicht entschieden, kann mich nicht entscheiden, ich bin [noch] unentschlossen, ich schwanke',
  unsure: 'ich bin [mir] [noch] (nicht sicher|unsicher), (ich weiß|wir wissen) [noch] nicht',
  shrugs: 'keine ahnung, weiß [noch] nicht',
  choice: 'soll, sollen, sollte, sollten, will, wollen, nehmen, besser',
  or: 'oder, zwischen',
  fault: 'warum, wieso, fehler, ursache, passiert',
  verdict: '(ist|sind|wirkt) [mir] [noch|jetzt] [viel|etwas] zu (langsam|schnell|groß|klein|lang|kurz|dunkel|hell|breit|schmal|eng|voll|kompliziert), '
    + '(sieht|sehen) [jetzt] [viel|sehr] (gut|besser|schlecht|komisch|toll) aus, (gefällt|gefallen) mir',
  likes: 'mir (gefällt|gefallen) (der|die|das), ich mag (den|die|das)',
  accepts: 'gut, toll, besser, gefällt',
  unreal: 'wenn, falls, sollte, würde, damit',
  talk: 'plan, idee, option, vorschlag, alles, antwort',
  disagrees: 'sehe ich anders, ich sehe das anders, ich stimme [dir] nicht zu, ich bin nicht (überzeugt|einverstanden), da liegst du falsch',
  yields: 'du hast recht, guter punkt',
  but: 'aber, trotzdem',
  settles: 'wir nehmen, nehmen wir, nimm, habe mich entschieden',
  delegates: 'entscheide du, ist mir egal, wie du willst',
  sweeping: 'neu schreiben, migriere, von grund auf, architektur, die ganze (app|anwendung)',
  builds: 'entwirf, baue, bau, erstelle, implementiere',
  foundation: 'schema, datenbankschema, datenmodell, datenbank, migration, authentifizierung, infrastruktur',
  slight: 'tippfehler, kommentar, satz',
  storage: 'datenbank, datenbankschema, datenmodell, tabelle, tabellen',
  access: 'authentifizierung, anmeldung, rechte',
  interface: 'schnittstelle, protokoll',
  hosting: 'infrastruktur',
  looks: 'aussehen, stil, oberfläche',
  filler: 'der, die, das, den, ein, eine, es, und, aber, ja, nein, jetzt, so, ich, wir, ob, mit, für, noch, nicht, ist',
};

const chinese: Words = {
  done: '验收标准, 成功的标准, 完成的标准',
  doneAfter: '(就|才)算(完成|成功|做完|通过)',
  fails: '最怕, 我担心, 最坏的情况是',
  failsAfter: '(就|都)算失败, (不能|无法|不可)接受',
  weighs: '更重要, 优先于, 可以牺牲, 宁可, 宁愿',
  rather: '与其',
  than: '不如',
  evenIf: '哪怕, 即使, 就算',
  price: '慢一点, 慢一些, 更慢, 多花',
  virtue: '性能, 速度, 可读性, 正确性, 安全性, 稳定性, 质量',
  beats: '优先于, 高于',
  undecided: '还没[有](想好|决定|定), 拿不定主意, 在纠结, 待定',
  unsure: '不确定, 不知道',
  shrugs: '没想好',
  choice: '该, 要不要, 用哪, 选, 比较好',
  or: '还是, 或者',
  fault: '为什么, 为啥, 报错, 原因, 怎么回事',
  verdict: '太(慢|快|大|小|长|短|暗|亮|挤|乱|丑|复杂)了, 好多了, 看起来(不错|很好|很怪|很乱), (很|不)好看',
  likes: '我[很|不]喜欢(这个|现在的|新的)',
  accepts: '不错, 很好, 好多了',
  unreal: '如果, 要是, 不要, 别, 应该',
  talk: '计划, 方案, 想法, 建议, 回答',
  disagrees: '我不(同意|认同|赞同), 你说[得|的]不对, 你错了',
  yields: '你说[得|的]对, 有道理, 听你的',
  but: '但, 不过, 可是',
  settles: '就用, 决定用, 那就, 选',
  delegates: '你决定, 你来定, 随便, 都行',
  sweeping: '重写, 重新设计, 迁移, 从头, 架构, 整个(项目|应用)',
  builds: '设计, 实现, 创建, 搭建',
  foundation: '数据库, 表结构, 数据模型, 认证, 鉴权, 基础设施',
  slight: '错别字, 注释',
  storage: '数据库, 表结构, 数据模型, 存储',
  access: '认证, 鉴权, 登录, 权限',
  interface: '接口, 协议',
  hosting: '部署, 基础设施',
  looks: '样式, 风格, 界面, 布局',
  filler: '我, 我们, 你, 这, 这个, 那, 的, 了, 是, 用, 还, 也, 现在, 吧, 好',
};

export const WORDS: readonly Words[] = [english, spanish, german, chinese];
