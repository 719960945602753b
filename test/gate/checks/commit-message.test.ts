import { find } from '../../../src/gate/checks/commit-message';
import { checkTester, project } from '../effects/tester';

const under = checkTester(find, project({ 'message.txt': 'fix: x\n\nmore\n' }));
const kind = 'commit-message';

under({ kind, without: ['attribution', 'emoji'] }, {
  sentBack: [
    ['git commit -m "$(cat <<\'EOF\'\nFix it\n\nCo-Authored-By: A <a@example.com>\nEOF\n)"', { problem: 'commits with a message that has an attribution line', line: 3 }],
    ['git commit -m x --trailer "Co-authored-by: A"', { excerpt: 'Co-authored-by: A' }],
    ['git commit -am "✨ x"', { redo: 'Commit again without emoji.', line: 1 }],
  ],
  allowed: ['git commit -m "Drop the Co-authored-by: parser © 2020"', 'git commit -m "Generated with protoc"', 'git commit --amend --no-edit'],
});
under({ kind, without: ['body'] }, { sentBack: [['git commit -F message.txt', { excerpt: 'more' }], ['git commit -m a -m b', { line: 3 }]], allowed: ['git commit -m a'] });
under({ kind, withoutText: ['Claude', 'AI'] }, {
  sentBack: [['git commit -m "x, by claude"', { problem: 'commits with a message that contains "Claude"' }]],
  allowed: ['git commit -m "Maintain CLAUDE.md"'],
});
under({ kind, conventional: true, maxSubject: 20 }, {
  sentBack: [['git commit -m "Fixed it"', { problem: 'commits with a message that is not a conventional commit' }], ['git commit -m "fix: a rather long subject"', { line: 1 }]],
  allowed: ['git commit -m "feat(a)!: x"', 'git commit -m "$MESSAGE"', 'git commit -m "Merge branch x into main"'],
});
under({ kind, prefix: 'PROJ-12' }, {
  sentBack: [['git commit -m "x PROJ-12"', { problem: 'commits with a message that does not start with "PROJ-12"' }]],
  allowed: ['git commit -m "PROJ-12: x"', 'git commit -m "[PROJ-12] x"'],
});
