/** What a command does, whichever program does it. People ban these by name: "never force push", "don't deploy". */
export const ACTS = [
  'git-write', 'stage', 'stage-all', 'commit', 'amend', 'push', 'force-push', 'pull', 'rebase', 'merge', 'rewrite-history',
  'hard-reset', 'discard-changes', 'stash', 'switch-branch', 'create-branch', 'delete-branch', 'tag', 'skip-hooks', 'git-config',
  'open-pr', 'merge-pr', 'publish', 'deploy', 'apply-infrastructure', 'destroy-infrastructure',
  'install', 'global-install', 'build', 'lint', 'typecheck', 'format', 'start-server', 'restart', 'kill',
  'test', 'test-all', 'test-e2e', 'update-snapshots',
  'migrate', 'create-migration', 'reset-database', 'write-database', 'delete-volumes', 'recursive-delete', 'download',
] as const;

export type Act = (typeof ACTS)[number];
