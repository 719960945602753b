// What a prompt asks of the form of answers. A wrong observation is worse than a missed one, since the user will say it again.
import { read } from '../../intent/reader';
import { english } from '../../intent/reader/languages/english';
import type { Repository } from '../../intent/reader/repository';
import { typedLines } from '../../intent/reader/voice';
import type { EvidenceKind, ProfileContext } from '../../protocol';
import { dimensionOf, isOfWork, type Label, type Wish } from './labels';
import { APPROVES, contextAsked, contextNamed, coresOf, JOINT, REJECTS, says, SETTING, wishIn } from './words';

/** The last answer, as far as it is kept. */
export interface Answered {
  features: Label[];
  context?: ProfileContext;
}

export interface Observation extends Wish {
  kind: EvidenceKind;
  /** The user named the context. Otherwise it is only where this happened to be said. */
  named: boolean;
  /** As typed. It is never stored, and serves to find what a purge must erase. */
  sentence: string;
}

/** A wish about form opens or closes a prompt. The middle of a long one is a specification or a paste. */
const EDGE_SENTENCES = 6;
const MAX_SENTENCE = 300;
const MAX_CLAUSES = 8;
const MAX_PROMPT = 100_000;
const MAX_SAVED = 2000;
const DISLIKED: Partial<Record<Label, Label>> = { bullets: 'prose', tables: 'no-tables', long: 'short' };

/** What is quoted is somebody else's, or a name. */
const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase()
  .replace(/["“„「`][^"“”」`]*["”“」`]|(?<![\p{L}\d])['‘][^'’]+['’](?![\p{L}\d])/gu, '§').replace(/tl;dr/g, 'tldr')
  .replace(/['’*¿¡\p{Extended_Pictographic}]/gu, '').replace(/\s+/g, ' ').replace(/^ ?(?:[-+•]|\d+[.)]) /, '').trim();

function sentencesOf(prompt: string): string[] {
  const typed = typedLines(prompt.length > MAX_PROMPT ? prompt.slice(0, MAX_SENTENCE) : prompt, english);
  // A quotation of several sentences stays in one piece.
  return typed.flatMap((line) => line.match(/(?:["“][^"“”]{1,600}["”]|[^.!?。！？]|[.!?](?=[^\s.!?]))+[.!?。！？]*/g) ?? [])
    .map((each) => each.trim()).filter(Boolean);
}

/** The kind of text that a prompt asks for, if it asks for text. */
export const contextOf = (prompt: string): ProfileContext | undefined => contextAsked(folded(prompt.slice(0, MAX_SENTENCE)));

function reactionTo(cores: readonly string[], { features }: Answered): { kind: EvidenceKind; labels: Label[] } | undefined {
  if (cores.some((core) => REJECTS.test(core))) return { kind: 'correction', labels: features.flatMap((feature) => DISLIKED[feature] ?? []) };
  const approval = cores.find((core) => APPROVES.test(core));
  if (!approval) return undefined;
  const only = says('length', approval) ? 'length' : says('layout', approval) ? 'structure' : undefined;
  return { kind: 'approval', labels: features.filter((feature) => !only || dimensionOf(feature) === only) };
}

class Reading {
  readonly found: Observation[] = [];
  /** What the prompt has said so far, other than wishes. */
  private subject = '';

  constructor(private readonly last?: Answered) {}

  /** Returns whether the rest of the prompt is worth reading. */
  read(sentence: string): boolean {
    const text = folded(sentence.slice(0, MAX_SENTENCE));
    const body = text.replace(/[ .!?。！？]+$/, '');
    if (says('scripted', text)) return false;
    const usable = sentence.length <= MAX_SENTENCE && !says('once', text);
    const asks = /[?？]$/.test(text) && !says('polite', text);
    const clauses = body.split(JOINT).map((clause) => clause.trim()).filter(Boolean).slice(0, MAX_CLAUSES);
    const before = this.found.length;
    let [open, setting] = [usable, undefined as ProfileContext | undefined];
    for (const clause of clauses) {
      const cores = coresOf(clause);
      if (cores.includes('')) continue;
      if (cores.some((core) => SETTING.test(core))) setting = contextNamed(clause);
      else if (!open || (asks && clause === clauses.at(-1)) || !this.take(cores, sentence, setting)) {
        this.subject += `${clause}. `;
        open &&= !says('others', clause);
      }
    }
    // "If unsure, ask" and "longer, more detailed answers" are one wish in two clauses.
    const joined = coresOf(body.replace(/[,，]/g, ''));
    if (usable && !asks && this.found.length === before && wishIn(joined)?.tier === 'sure') this.take(joined, sentence);
    return true;
  }

  private take(cores: readonly string[], sentence: string, setting?: ProfileContext): boolean {
    const { last, subject } = this;
    const [clause = ''] = cores;
    const reaction = last && !says('makes', subject) ? reactionTo(cores, last) : undefined;
    for (const label of reaction?.labels ?? []) this.add(label, reaction?.kind ?? 'approval', sentence, contextNamed(clause) ?? setting);
    const wish = reaction ? undefined : wishIn(cores);
    if (!wish) return reaction !== undefined;
    // In "no explanations" and "summary first", the noun is what is wished for, and not where.
    const isOwnNoun = wish.label === 'unexplained' || dimensionOf(wish.label) === 'order';
    const named = contextNamed(isOwnNoun ? clause.replace(wish.core, '') : clause) ?? setting;
    if (named === 'explanations' && says('makes', subject) && says('document', subject)) return false;
    const isPlaced = setting !== undefined || says('answers', clause.replace(wish.core, ''))
      || (says('always', clause) && wish.label === 'short');
    // "More details:" and "tl;dr:" introduce the user's own text.
    if (wish.tier !== 'sure' && !isPlaced && (folded(sentence).includes(`${clause}:`) || !this.isOfAnswer(wish.tier, wish.label))) return false;
    this.add(wish.label, last && !subject && says('complains', clause) ? 'correction' : 'request', sentence, named);
    return true;
  }

  /** Whether words that name no object can only mean the answer. */
  private isOfAnswer(tier: 'bare' | 'pointing', label: Label): boolean {
    const { last, subject } = this;
    const asked = contextAsked(subject);
    if (subject) return tier === 'bare' && (asked === 'writing' || (asked !== undefined && !says('makes', subject)));
    // An answer that was short already is not what is too long.
    const wasShort = label === 'short' && last?.features.includes('short');
    return tier === 'bare' ? !(wasShort && last?.context === 'code') : last !== undefined && last.context !== 'code' && !wasShort;
  }

  private add(label: Label, kind: EvidenceKind, sentence: string, named?: ProfileContext): void {
    const words = folded(sentence);
    const meant = isOfWork(label) ? 'code' : named;
    const isGeneral = says('always', words) || says('answers', words);
    const context = meant ?? (isGeneral ? undefined : this.subject ? contextAsked(this.subject) : this.last?.context);
    if (this.found.some((each) => each.label === label && each.context === context)) return;
    this.found.push({ label, context, kind, named: meant !== undefined, sentence });
  }
}

export function observationsIn(prompt: string, last?: Answered): Observation[] {
  const sentences = sentencesOf(prompt);
  const reading = new Reading(last);
  const middle = sentences.splice(EDGE_SENTENCES, Math.max(0, sentences.length - 2 * EDGE_SENTENCES));
  const isScript = middle.some((sentence) => says('scripted', sentence.slice(0, MAX_SENTENCE).toLowerCase()));
  for (const sentence of sentences.slice(0, isScript ? EDGE_SENTENCES : undefined)) if (!reading.read(sentence)) break;
  return reading.found;
}

/** Whether a text that the user saves is about the form of answers or reports. One that also holds a rule for the code is not. */
export function concernsForm(text: string, repository: Repository): boolean {
  const isForm = (part: string, words = folded(part)): boolean => observationsIn(part).some(({ label }) => !isOfWork(label))
    || (!says('program', words) && says('answers', words) && (says('own', words) || says('form', words)));
  const sentences = sentencesOf(text.slice(0, MAX_SAVED));
  const isRule = (clause: string): boolean => !isForm(clause) && !says('form', folded(clause))
    && (says('program', folded(clause)) || read(clause, { repository }).some(({ rule }) => rule?.checks.length));
  return sentences.some((sentence) => isForm(sentence)) && !sentences.flatMap((sentence) => sentence.split(JOINT)).some(isRule);
}
