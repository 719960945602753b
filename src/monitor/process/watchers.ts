import type http from 'node:http';
import { explain } from '../../platform/json';
import type { Update, Watch, Where } from '../../protocol';
import type { Monitor } from '../monitor';
import { snapshot } from '../requests/views';

/** Lets a burst of hooks become one redraw, after they have been answered. */
const REDRAW_MS = 60;

const lineOf = (update: Update): string => `${JSON.stringify(update)}\n`;

/** The clients that keep a request open, and are sent a snapshot whenever theirs has changed. */
export class Watchers {
  private readonly streams = new Map<http.ServerResponse, { where: Where; sent?: string }>();
  private redraw?: NodeJS.Timeout;

  constructor(private readonly monitor: Monitor) {
    monitor.onChange = () => {
      if (this.size > 0) this.redraw ??= setTimeout(() => this.draw(), REDRAW_MS);
    };
  }

  get size(): number {
    return this.streams.size;
  }

  add(stream: http.ServerResponse, { window, ...where }: Watch): void {
    this.streams.set(stream, { where });
    stream.on('close', () => this.streams.delete(stream)).flushHeaders();
    const send = (update: Update): unknown => this.streams.has(stream) && stream.write(lineOf(update));
    if (window) stream.on('close', this.monitor.models.windows.add(window, send));
    this.draw();
  }

  end(last: Update): void {
    for (const stream of this.streams.keys()) stream.end(lineOf(last));
    this.streams.clear();
  }

  private draw(): void {
    this.redraw = undefined;
    for (const [stream, watcher] of this.streams) {
      try {
        const line = lineOf({ snapshot: snapshot(this.monitor, watcher.where) });
        if (line !== watcher.sent) stream.write((watcher.sent = line));
      } catch (error) {
        this.streams.delete(stream);
        stream.end(lineOf({ failed: explain(error) }));
      }
    }
  }
}
