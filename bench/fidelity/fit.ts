// Writes the reader's weights anew: npx tsx bench/fidelity/fit.ts PROMPTS
import fs from 'node:fs';
import path from 'node:path';
import { examples, labelled } from './labelled';
import { fit } from './weights';

const [file] = process.argv.slice(2);
if (!file) throw new Error('Name the file that collect.ts wrote.');
const prompts = [...labelled(file, 'develop'), ...examples()];
fs.writeFileSync(path.join(import.meta.dirname, '../../src/intent/reader/languages/weights.json'), `${JSON.stringify(JSON.stringify(fit(prompts)))}\n`);
console.log(`Fitted to ${prompts.length} prompts.`);
