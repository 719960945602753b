import type { Command } from 'commander';

/** A command's file is loaded only when it is named, so none pays for another's libraries. */
type Entry = [summary: string, load: () => Promise<{ define(command: Command): void }>];

/** The commands by heading, as `--help` lists them. */
export const CATALOG: Record<string, Record<string, Entry>> = {
  'Setting up:': {
    connect: ["install the hooks in an agent's settings", () => import('./commands/connect')],
    disconnect: ['remove what connect installed', () => import('./commands/disconnect')],
    status: ['show the mode, the monitor, the agents and any fault', () => import('./commands/status')],
    doctor: ['examine the set-up, and say how to fix each finding', () => import('./commands/doctor')],
    mode: ['show or set the mode: enforce, shadow or off', () => import('./commands/mode')],
    scope: ['switch this folder on or off', () => import('./commands/scope')],
    models: ['show, set up and test the optional models', () => import('./commands/models')],
    stop: ['save and end the background monitor', () => import('./commands/stop')],
    mcp: ['serve your intent to an agent over MCP', () => import('./commands/mcp')],
  },
  'Your rules, in this project:': {
    'anchors': ['list the rules, goals and todos in force', () => import('./commands/anchors')],
    'explain': ['say whether a command or an edit would be sent back', () => import('./commands/explain')],
    'check': ['check a git diff against your rules', () => import('./commands/check')],
    'review': ['settle stale, conflicting and imported records', () => import('./commands/review')],
    'handoff': ['print the current intent for another agent or person', () => import('./commands/handoff')],
    'import-history': ['propose rules from earlier conversations', () => import('./commands/import-history')],
    'report': ['count send-backs, and how you reacted', () => import('./commands/report')],
  },
  'What it learns:': {
    'habits': ['list and settle the proposed habits', () => import('./commands/habits')],
    'precedents': ['list past decisions and how they turned out', () => import('./commands/precedents')],
    'profile': ['show and change how you like your answers', () => import('./commands/profile')],
    'learn-history': ["learn from this repository's commits", () => import('./commands/learn-history')],
    'bootstrap': ['rate a few examples from this repository', () => import('./commands/bootstrap')],
    'reflect': ['work out the precedents again from the event log', () => import('./commands/reflect')],
  },
  'Judging work:': {
    evaluate: ['have the judge model use the work and score it', () => import('./commands/evaluate')],
    findings: ["list or switch the second check on agents' findings", () => import('./commands/findings')],
    calibrate: ['measure false and missed send-backs on a fixed suite', () => import('./commands/calibrate')],
  },
  'Moving and sharing:': {
    export: ['write all that was learned to one file', () => import('./commands/export')],
    import: ["take in your own export, or borrow someone else's", () => import('./commands/import')],
    borrowed: ['list, adopt or remove what is borrowed', () => import('./commands/borrowed')],
    sharing: ['show or set the folders that you share through', () => import('./commands/sharing')],
  },
};
