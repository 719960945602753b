// `node scripts/package.mjs [FILE]` writes what was last built as a .vsix.
import path from 'node:path';
import { packageTo } from './run.mjs';

packageTo(path.resolve(process.argv[2] ?? 'codedouble.vsix'));
