// `node launch.js PROGRAM` runs a bundle from V8's code cache, which spares a cold hook the time to compile it. Node 20 has no flag for that.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import vm from 'node:vm';
import { digest } from '../../platform/text';

/** By then the monitor has warmed up, and the cache takes in all that a hook runs. */
const KEEP_AFTER_MS = 1500;

const program = path.resolve(process.argv[2] ?? '');
const cache = `${program}.cache`;
const { size, mtimeMs } = fs.statSync(program);

/** V8 knows a cache of another version, but trusts one that is damaged or of other code. */
const sealOf = (data: Buffer): Buffer => Buffer.from(digest(`${size} ${mtimeMs} ${digest(data)}`));

function cached(): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(cache);
    const { length } = digest('');
    return sealOf(bytes.subarray(length)).equals(bytes.subarray(0, length)) ? bytes.subarray(length) : undefined;
  } catch {
    return undefined;
  }
}

const script = new vm.Script(`(function (require, __dirname, module, exports) {${fs.readFileSync(program, 'utf8')}\n})`, { filename: program, cachedData: cached() });

function keep(): void {
  process.off('exit', keep);
  try {
    const data = script.createCachedData();
    fs.writeFileSync(cache, Buffer.concat([sealOf(data), data]), { mode: 0o600 });
  } catch {
    // The next start is only slower.
  }
}

if (script.cachedDataRejected !== false) {
  setTimeout(keep, KEEP_AFTER_MS).unref();
  // A candidate that lost the election has run next to nothing.
  process.on('exit', keep).on('beforeExit', () => process.off('exit', keep));
}
const own = { exports: {} };
(script.runInThisContext() as (...scope: unknown[]) => void)(createRequire(program), path.dirname(program), own, own.exports);
