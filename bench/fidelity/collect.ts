// Gathers the prompts for measure.ts and fit.ts: npx tsx bench/fidelity/collect.ts CLONE... > PROMPTS
// The repositories to clone are the keys of the files in labels/. Keep PROMPTS out of the project.
import { readPrompts } from './prompts';

console.log(JSON.stringify(process.argv.slice(2).flatMap(readPrompts)));
