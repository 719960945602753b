import { expect, it } from 'vitest';
import { revivals } from '../../src/intent/revivals';
import { begin } from './story';

async function revived(rejection: string, after: string, { path = 'src/c.ts', before = '', request = 'show the order status' } = {}) {
  const { direct, folder, chat } = await begin();
  await chat.say(rejection);
  const next = await direct.session(folder);
  await next.say(request);
  const { memory } = direct.monitor;
  const anchors = memory.inForce(memory.sessions.get(`claude:${next.id}`)!, []);
  return revivals([{ kind: 'file', op: 'change', file: path, path, before, after }], anchors).map(({ findings }) => findings[0].line);
}

it.each([
  ["don't use polling", 'const pollTimer = setInterval(load, 1000);'],
  ["don't use polling for the status updates", 'startPolling();'],
  ['we tried polling and it was a nightmare', 'startPolling();'],
  ['optimistic locking is overkill', 'throw new OptimisticLockError();'],
  ['stop using the singleton pattern', 'class DbSingleton {}'],
  ["don't add a feature flag", 'if (FEATURE_FLAGS.cart) show();'],
  ["don't store tokens in localStorage", "localStorage.setItem('token', t);"],
  ["don't use a global cache", 'const globalCache = new Map();'],
  ["Double: remember don't cache the prices", 'priceCache.set(id, p);'],
  ['never use debouncing or throttling', 'const save = throttle(write);'],
  ['Double: remember no exponential backoff', 'await exponentialBackoff(send);'],
])('%j is brought up by %j', async (rejection, code) => expect(await revived(rejection, `f();\n${code}\n`)).toEqual([2]));

it.each([
  ["don't use polling", '// No polling here.\nsubscribe(); // instead of polling', {}],
  ["don't use polling", 'const policy = 1;', {}],
  ["don't use polling", 'We stopped polling.', { path: 'docs/a.md' }],
  ["don't use polling", 'poll(2);', { before: 'poll(1);' }],
  ["don't use polling", 'poll();', { request: 'add polling to the status bar' }],
  ["don't use polling", 'poll();', { request: 'polling is fine' }],
  ["for this task don't use polling", 'poll();', {}],
  ['always use transactions', 'await transaction(save);', {}],
  ["don't store tokens in localStorage", "localStorage.setItem('theme', t);\nconst token = 1;", {}],
  ["don't change the layout", 'const layout = grid();', {}],
  ["don't break the checkout", 'checkout();', {}],
  ["don't rewrite the payment service", 'new PaymentService();', {}],
  ["don't add unnecessary helpers", 'helper();', {}],
  ['websockets are overkill, use polling', 'poll();', {}],
])('%j is not brought up by %j %j', async (rejection, code, more) => expect(await revived(rejection, code, more)).toEqual([]));
