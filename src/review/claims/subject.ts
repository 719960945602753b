export const CHECKS = ['test', 'build', 'lint', 'typecheck'] as const;

/** What a claim can be about. Each is also an act. */
export const SUBJECTS = [...CHECKS, 'commit', 'push'] as const;
export type Subject = (typeof SUBJECTS)[number];

export const isSubject = (word: string): word is Subject => (SUBJECTS as readonly string[]).includes(word);
export const isCheck = (word: string): boolean => (CHECKS as readonly string[]).includes(word);

export const NAMES: Record<Subject, string> = {
  test: 'the tests', build: 'the build', lint: 'the linter', typecheck: 'the type check', commit: 'a commit', push: 'a push',
};
