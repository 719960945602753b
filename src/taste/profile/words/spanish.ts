import type { Words } from './words';

const ANSWER = '(?:(?:tus?|las?|esa|esta|los) )?(?:respuestas?|explicacion(?:es)?|resumenes|informes)';
const SHORT = '(?:(?:mucho|un poco) )?(?:mas )?(?:cort[oa]s?|breves?|concis[oa]s?)';
const WANT = '(?:prefiero|quiero|dame|usa|me gustan)';
const SAY = '(?:responde(?:me)?|responder|contesta(?:me)?|explica(?:me)?(?:lo)?|explicar(?:me)?(?:lo)?)';
const BULLETS = '(?:vinetas|listas con vinetas|bullets)';
const ASK = '(?:pregunta|consulta|avisa)(?:me)?';

export const spanish: Words = {
  filler: 'por favor|porfa|vale|bueno|gracias|pero|y|siempre|solo|ahora|a partir de ahora|de ahora en adelante|la proxima vez',
  polite: 'puedes|podrias',
  tail: `por favor|porfa|gracias|siempre|la proxima vez|a partir de ahora|en ${ANSWER}`,
  joint: 'pero|y|luego',
  sure: {
    'short': [
      `se ${SHORT}`, `(?:${WANT} |manten |haz )?${ANSWER} ${SHORT}`, `${ANSWER} (?:es|son|fue) (?:demasiado|muy) larg[oa]s?`,
      `${SAY} (?:brevemente|de forma ${SHORT}|${SHORT})`, 've al grano',
    ],
    'long': [`(?:${WANT} )?${ANSWER} mas (?:larg|complet)[oa]s?`, `${ANSWER} (?:es|son) (?:demasiado|muy) cort[oa]s?`],
    'bullets': [`${SAY} (?:con|en) ${BULLETS}`],
    'prose': [`${SAY} en (?:prosa|parrafos)`],
    'steps': [`${SAY}(?: .{1,60})? paso a paso`],
    'tables': [`${SAY} (?:con|en) una tabla`],
    'detailed': [
      `${SAY}(?: .{1,60})? (?:en|con) (?:mas )?detalle(?: (?:como|que|por que) .+)?`, `(?:${WANT} )?${ANSWER} (?:mas )?detallad[oa]s?`,
    ],
    'unexplained': ['sin explicacion(?:es)?', 'no (?:me )?(?:lo )?expliques(?: nada| tanto)?'],
    'plain': [`${SAY}(?: .{1,60})? (?:de forma (?:mas )?(?:sencilla|simple)|(?:con|en) palabras (?:sencillas|simples))`],
    'code-first': [
      '(?:(?:muestrame|dame) )?(?:primero el codigo|(?:el )?codigo primero|solo (?:el )?codigo)', 'solo (?:muestrame|dame) el codigo',
    ],
    'outcome-first': ['(?:dame |dime )?primero (?:el resultado|la conclusion)', 'empieza (?:por|con) (?:el resultado|la conclusion)'],
    'reasons-first': ['(?:explica(?:me)?(?:lo)? primero|primero la explicacion)'],
    'ask-big': [`${ASK} antes de (?:hacer )?(?:cambios (?:grandes|importantes)|grandes cambios)`],
    'ask-first': [`${ASK} antes de (?:hacer cambios|(?:cambiar|tocar) nada)`],
    'ask-unclear': [`si (?:tienes dudas|algo no esta claro) ${ASK}`, `${ASK} si (?:tienes dudas|algo no esta claro)`],
    'carry-on': ['deja de preguntar(?:me)?', '(?:hazlo|sigue|continua) sin preguntar(?:me)?'],
    'tests': ['siempre (?:anade|incluye|escribe) (?:tests|pruebas)', '(?:anade|incluye|escribe) siempre (?:tests|pruebas)'],
    'tests-first': ['escribe (?:primero (?:los tests|las pruebas)|(?:los tests|las pruebas) primero)'],
    'no-tests': ['no (?:escribas|anadas) (?:tests|pruebas)'],
    'cited': ['cita (?:siempre )?(?:tus |las )?fuentes'],
    'uncited': ['no cites fuentes'],
  },
  bare: {
    'short': ['(?:mucho |un poco )?mas (?:corto|breve|conciso)', '(?:es )?demasiado (?:largo|texto)', 'muy largo'],
    'long': ['demasiado (?:corto|breve)'],
    'bullets': [`(?:${WANT}|con|en) ${BULLETS}`],
    'prose': [`(?:sin|no uses|nada de) ${BULLETS}`],
    'tables': ['en una tabla'],
    'no-tables': ['sin tablas'],
    'detailed': ['(?:con |dame )?mas detalles?'],
  },
  pointing: { short: [`hazlo ${SHORT}`, 'acortalo'] },
  approves: [
    '(?:este|ese) formato (?:es|esta) (?:perfecto|genial|ideal|justo lo que (?:quiero|queria))', 'me (?:gusta|encanta) (?:este|ese) formato',
    'la longitud es perfecta',
  ],
  rejects: ['no me gusta (?:este|ese) formato'],
  length: 'longitud',
  layout: 'estructura',
  contexts: {
    code: 'cambios de codigo',
    explanations: 'explic\\w+|expliques',
    reports: 'resumen(?:es)?|informes?',
    writing: 'correos|borradores',
  },
  setting: `(?:en|para) ${ANSWER}`,
  asks: {
    writing: '(?:redacta|escribe)(?: \\w+){0,3} (?:correo|articulo|carta|mensaje)',
    reports: 'resume|resumen|informe',
    explanations: 'explica\\w*|por que|como funciona',
  },
  makes: 'anade|agrega|crea|implementa|haz|cambia|actualiza|arregla|corrige|escribe|quita',
  document: 'documentacion|comentarios?',
  others: '^(?:si|cuando|porque)|deben?|deberian?|tienen? que|dijo|dice',
  scripted: 'el prompt|un prompt',
  once: 'esta vez|por ahora',
  always: 'siempre|a partir de ahora|en adelante|prefiero',
  complains: 'demasiado|muy|mas|sin|no|deja|solo',
  answers: 'respuestas?|respond\\w+|contesta\\w*|explica\\w+|informes?|resumenes|hablame',
  own: 'tus respuestas',
  form: 'cort[oa]s?|breves?|larg[oa]s?|detall\\w+|vinetas|tablas?|listas?|parrafos?|frases|tono|formato|empieza\\w*|termina\\w*|ejemplos?|'
    + 'espanol|ingles',
  program: 'servidor|usuarios?|clientes?|pagina|base de datos|carpeta|comentarios?',
};
