// A process that stands in for an editor window. It reports what its Link sees, and does as its parent says.
import { setTimeout as sleep } from 'node:timers/promises';
import { Link } from '../../src/monitor/clients/link';

const [store, folder] = process.argv.slice(2);
let asked = 0;
const link = new Link({
  store,
  folder,
  onSnapshot: ({ anchors }) => process.send!({ quotes: anchors.map(({ quote }) => quote), down: '', erased: false }),
  onDown: (down, erased) => process.send!({ down, erased }),
  // Its one model repeats the data, and answers only once the window has begun to watch anew.
  async askModel({ model, data }) {
    if (model !== process.env.EDITOR_MODEL) return { failed: 'absent' };
    process.send!({ asked: ++asked });
    link.watch(folder);
    await sleep(1500);
    return { text: JSON.stringify({ ready: JSON.parse(data).test }) };
  },
});

// The process ends only if the Link has left no worker, timer or socket behind.
const ORDERS = {
  close: () => link.dispose().then(() => process.disconnect()),
  watch: () => link.watch(folder),
  ask: () => link.ask('refresh', {}).then(() => process.send!({ answered: true })),
};
process.on('message', (order) => ORDERS[order]());
