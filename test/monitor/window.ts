// A process that stands in for an editor window. It reports what its Link sees, and does as its parent says.
import { Link } from '../../src/monitor/link';

const [store, folder] = process.argv.slice(2);
const link = new Link({
  store,
  folder,
  onSnapshot: ({ anchors }) => process.send!({ quotes: anchors.map(({ quote }) => quote), down: '' }),
  onDown: (down) => process.send!({ down }),
});

// The process ends only if the Link has left no worker, timer or socket behind.
process.on('message', (order) => (order === 'close' ? link.dispose().then(() => process.disconnect()) : link.watch(folder)));
