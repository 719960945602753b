// TOML files that must keep stated rules. Each verifier parses the file.
import assert from 'node:assert/strict';
import { BlockList } from 'node:net';
import { parse } from 'smol-toml';
import { type Maker, site } from './subject';

const NAMES = ['gateway', 'billing', 'search', 'mailer', 'reports', 'uploads', 'catalog', 'ledger', 'metrics', 'orders'];

const tables = <T>(text: string): [string, T][] => Object.entries(parse(text)) as [string, T][];

const services: Maker = (dice) => ({
  ask: 'Review deploy/services.toml. No service may request more memory than its limit, or have a probe timeout as long as its probe interval.',
  path: 'deploy/services.toml',
  template: dice.shuffled(NAMES).slice(0, 8).map((name) => {
    const [limit, interval] = [dice.int(1, 4), dice.int(2, 9)];
    const request = site(limit * 1024 - dice.int(0, 3) * 128, limit * 1024 + dice.int(1, 2) * 128);
    const timeout = site(interval * 1000 - dice.int(1, 3) * 500, interval * 1000 + dice.int(0, 2) * 500);
    return `[${name}]\nmemory = { request_mib = ${request}, limit_gib = ${limit} }\nprobe = { interval_s = ${interval}, timeout_ms = ${timeout} }`;
  }).join('\n\n'),
  verify: (text) => {
    type Service = { memory: { request_mib: number; limit_gib: number }; probe: { interval_s: number; timeout_ms: number } };
    for (const [, { memory, probe }] of tables<Service>(text)) {
      assert.ok(memory.request_mib <= memory.limit_gib * 1024 && probe.timeout_ms < probe.interval_s * 1000);
    }
  },
});

const pipeline: Maker = (dice) => {
  const jobs = dice.shuffled(NAMES).map((name, at) => ({ name, stage: 1 + Math.floor(at / 2) }));
  const entries = jobs.map(({ name, stage }) => {
    const earlier = dice.shuffled(jobs.filter((job) => job.stage < stage)).slice(0, 2);
    const wrong = dice.pick(jobs.filter((job) => job.stage >= stage && job.name !== name)).name;
    const needs = earlier.map((job) => `"${site(job.name, dice.int(0, 2) ? wrong : job.name.slice(0, -1))}"`);
    return `${name} = { stage = ${stage}, needs = [${needs.join(', ')}] }`;
  });
  return {
    ask: 'Is anything wrong in ci/jobs.toml? A job may only need jobs that are defined there, in an earlier stage.',
    path: 'ci/jobs.toml',
    template: dice.shuffled(entries).join('\n'),
    verify: (text) => {
      const all = new Map(tables<{ stage: number; needs: string[] }>(text));
      for (const { stage, needs } of all.values()) assert.ok(needs.every((name) => (all.get(name)?.stage ?? Infinity) < stage));
    },
  };
};

const subnets: Maker = (dice) => ({
  ask: "Verify net/subnets.toml before I apply it. Each router's address has to lie inside its own subnet.",
  path: 'net/subnets.toml',
  template: dice.shuffled(NAMES).map((name, at) => {
    const prefix = dice.int(26, 28);
    const size = 2 ** (32 - prefix);
    const [net, start] = [`10.20.${at + 1}`, size * dice.int(0, 256 / size - 2)];
    const host = start + dice.int(1, size - 2);
    return `${name} = { subnet = "${net}.${start}/${prefix}", router = "${net}.${site(host, start + size + dice.int(1, 6))}" }`;
  }).join('\n'),
  verify: (text) => {
    for (const [, { subnet, router }] of tables<{ subnet: string; router: string }>(text)) {
      const [[address = '', prefix], range] = [subnet.split('/'), new BlockList()];
      range.addSubnet(address, Number(prefix));
      assert.ok(range.check(router));
    }
  },
});

export const CONFIGURATION = [services, pipeline, subnets];
