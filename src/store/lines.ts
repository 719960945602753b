import fs from 'node:fs';
import path from 'node:path';
import type * as z from 'zod';
import { statOf } from '../platform/files';
import { replaceFile } from '../platform/replace';

/** An append-only file of JSON lines. It does not exist until something is written. */
export class Lines {
  private fd?: number;

  constructor(readonly file: string) {}

  get size(): number {
    return statOf(this.file)?.size ?? 0;
  }

  /** A last line with no end was never acknowledged, and is not damage. */
  read<T>(schema: z.ZodType<T>): { values: T[]; damaged: number } {
    const lines = this.size > 0 ? fs.readFileSync(this.file, 'utf8').split('\n').slice(0, -1) : [];
    const values = lines.flatMap((line) => {
      try {
        return [schema.parse(JSON.parse(line))];
      } catch {
        return [];
      }
    });
    return { values, damaged: lines.length - values.length };
  }

  append(value: unknown): void {
    // What is appended to a deleted file is lost.
    if (this.fd !== undefined && fs.fstatSync(this.fd).nlink === 0) this.close();
    this.fd ??= this.open();
    try {
      fs.appendFileSync(this.fd, `${JSON.stringify(value)}\n`);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  replace(values: unknown[]): void {
    this.close();
    this.makeFolder();
    replaceFile(this.file, values.map((value) => `${JSON.stringify(value)}\n`).join(''), 0o600);
  }

  /** An append outlives the process at once, and a power cut after this. */
  flush(): void {
    if (this.fd !== undefined) fs.fdatasyncSync(this.fd);
  }

  close(): void {
    if (this.fd !== undefined) fs.closeSync(this.fd);
    this.fd = undefined;
  }

  private makeFolder(): void {
    fs.mkdirSync(path.dirname(this.file), { recursive: true, mode: 0o700 });
  }

  private open(): number {
    this.makeFolder();
    const fd = fs.openSync(this.file, 'a+', 0o600);
    // Drop a torn line, which would otherwise swallow the next.
    if (this.size > 0) fs.truncateSync(this.file, fs.readFileSync(this.file).lastIndexOf('\n') + 1);
    return fd;
  }
}
