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

/** Each act as a clause that follows "This". */
export const CLAUSES: Record<Act, string> = {
  'git-write': 'changes the state of git', stage: 'stages files', 'stage-all': 'stages everything', commit: 'commits', amend: 'amends a commit',
  push: 'pushes', 'force-push': 'force-pushes', pull: 'pulls', rebase: 'rebases', merge: 'merges', 'rewrite-history': 'rewrites history',
  'hard-reset': 'does a hard reset', 'discard-changes': 'discards uncommitted changes', stash: 'stashes changes', 'switch-branch': 'switches branch',
  'create-branch': 'creates a branch', 'delete-branch': 'deletes a branch', tag: 'creates a tag', 'skip-hooks': 'skips the git hooks',
  'git-config': 'changes the git configuration', 'open-pr': 'opens a pull request', 'merge-pr': 'merges a pull request', publish: 'publishes',
  deploy: 'deploys', 'apply-infrastructure': 'changes infrastructure', 'destroy-infrastructure': 'destroys infrastructure',
  install: 'installs packages', 'global-install': 'installs globally', build: 'runs a build', lint: 'runs the linter', typecheck: 'runs the type checker',
  format: 'runs a formatter', 'start-server': 'starts a server', restart: 'restarts a service', kill: 'stops a process', test: 'runs tests',
  'test-all': 'runs the whole test suite', 'test-e2e': 'runs end-to-end tests', 'update-snapshots': 'updates snapshots', migrate: 'runs migrations',
  'create-migration': 'creates a migration', 'reset-database': 'resets the database', 'write-database': 'writes to the database',
  'delete-volumes': 'deletes volumes', 'recursive-delete': 'deletes recursively', download: 'downloads',
};
