// Prints each profile observation on one half of the real prompts, with its prompt, to be judged by reading.
// Usage: npx tsx bench/profile.ts develop|report GIT_DIR...
import { featuresOf } from '../src/taste/profile/features';
import { statementOf } from '../src/taste/profile/labels';
import { observationsIn } from '../src/taste/profile/observations';
import { readPrompts } from './fidelity/prompts';

const [half, ...gitDirs] = process.argv.slice(2);
if ((half !== 'develop' && half !== 'report') || gitDirs.length === 0) throw new Error('Usage: bench/profile.ts develop|report GIT_DIR...');

// Wishes about form are rare, so every prompt of the half is read, and not a draw.
const prompts = new Map(gitDirs.flatMap((gitDir) => readPrompts(gitDir)).filter((prompt) => prompt.half === half).map((prompt) => [prompt.id, prompt]));
let total = 0;
for (const { id, text, agentMessage } of prompts.values()) {
  // These logs do not say whether the last turn changed files, which the monitor knows and uses to decline more.
  for (const observation of observationsIn(text, agentMessage ? { features: featuresOf(agentMessage) } : undefined)) {
    console.log([
      `#${++total} ${id} ${observation.kind}: ${statementOf(observation)}`,
      `  sentence: ${JSON.stringify(observation.sentence)}`,
      `  prompt: ${JSON.stringify(text)}`,
      `  agent: ${JSON.stringify(agentMessage.slice(-200))}`,
    ].join('\n'));
  }
}
console.log(`${total} observations on ${prompts.size} prompts of the ${half} half.`);
