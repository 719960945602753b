// How people ask for a form. Patterns see lower case without accents or apostrophes. Those of `sure`, `bare`, `pointing`, `approves` and
// `rejects` must match a whole clause, between any fillers and tails, so a clause that negates, supposes or names another object matches none.
import type { ProfileContext } from '../../../protocol';
import type { Label } from '../labels';

type Wishes = Partial<Record<Label, string[]>>;

export interface Words {
  filler: string;
  /** A filler that makes a question a request. */
  polite: string;
  tail: string;
  /** Begins a new clause. */
  joint: string;
  /** They can only be about how the agent answers or works. */
  sure: Wishes;
  /** They name no object, so they count only while the prompt has named none. */
  bare: Wishes;
  /** "It" may be what the agent has just made. */
  pointing: Wishes;
  /** Of the last answer's form. */
  approves: string[];
  rejects: string[];
  /** In an approval, these narrow it to one dimension. */
  length: string;
  layout: string;
  /** The nouns that name each context. */
  contexts: Record<ProfileContext, string>;
  /** A clause that only says where a wish holds. */
  setting: string;
  /** How a prompt asks for text of each kind. */
  asks: Record<Exclude<ProfileContext, 'code'>, string>;
  /** A prompt that asks for a thing to be made or changed. */
  makes: string;
  /** A thing that explanations are written into. */
  document: string;
  /** The rest of the sentence is conditional, or about somebody else. */
  others: string;
  /** The rest of the prompt is wording for a model of the user's own. */
  scripted: string;
  /** It is an exception, and says nothing of what is usual. */
  once: string;
  /** It holds beyond the kind of turn in which it was said. */
  always: string;
  /** It finds fault with the last answer. */
  complains: string;
  /** For `remember`: what may be the agent's answers, what surely is, a quality of form, and what shows that a program is meant. */
  answers: string;
  own: string;
  form: string;
  program: string;
}
