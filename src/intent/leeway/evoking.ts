// Words that bring a rule's subject to mind without naming it: "a guide" is one of the docs, and "put it on staging" a deployment.
import type { Act } from '../../gate/acts';
import type { Check } from '../../gate/checks';
import type { Group } from '../../gate/globs';
import { perObject } from '../../gate/memo';
import type { Anchor } from '../anchor';
import type { Evoked } from '../reader/language';
import { says } from '../reader/sayings';
import { holdsGroup, isProtection } from './subjects';

type Fits = (check: Check) => boolean;

const files = (group: Group): Fits => (check) => isProtection(check) && check.paths.some((path) => holdsGroup(path, group));
const acts = (...any: Act[]): Fits => (check) => check.kind === 'act' && any.includes(check.act);

const SUBJECTS: Record<Evoked, Fits> = {
  tests: files('tests'),
  docs: files('docs'),
  ci: files('ci'),
  docker: files('docker'),
  manifests: files('manifests'),
  lintConfig: files('lintConfig'),
  comments: (check) => check.kind === 'construct' && (check.construct === 'comment' || check.construct === 'docstring'),
  testRun: acts('test', 'test-all'),
  branch: acts('create-branch', 'switch-branch'),
  deploy: (check) => check.kind === 'act' && check.act === 'deploy' && !check.targets,
};

const subjectsOf = perObject((checks: readonly Check[]) => (Object.keys(SUBJECTS) as Evoked[]).filter((subject) => checks.every(SUBJECTS[subject])));
const bySubject = perObject((rules: readonly Anchor[]) =>
  (Object.keys(SUBJECTS) as Evoked[]).map((subject) => ({ subject, holding: rules.filter(({ checks }) => subjectsOf(checks).includes(subject)) })));

export const evokedBy = (text: string, rules: readonly Anchor[]): Anchor[] =>
  bySubject(rules).flatMap(({ subject, holding }) => (holding.length > 0 && says(text, `about:${subject}`) ? holding : []));
