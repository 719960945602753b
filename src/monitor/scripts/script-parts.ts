// What the scripts for sh and for cmd share.
import { TOO_LARGE } from '../../platform/payload';

/** What a hook script records in the fault file. No quotes or other signs that a shell reads. */
export const HOOK_FAULTS = {
  noNode: 'Node was not found, so actions go through unchecked. Connect again.',
  broken: 'The hook could not run, so actions go through unchecked. Connect again.',
  unanswered: 'The monitor did not answer, so an event went through unchecked.',
  tooLarge: `An event went through unchecked: ${TOO_LARGE}`,
};

/** What a launcher says in place of a stack trace. No signs that a shell reads here either. */
export const NO_RUNTIME = 'error: The runtime folder of CodeDouble is missing. Install it again, or connect an agent from the editor.';

/** Set by a project, these would have Node load its code, write into it or start slowly. */
export const NODE_VARIABLES = ['NODE_OPTIONS', 'NODE_PATH', 'NODE_EXTRA_CA_CERTS', 'NODE_V8_COVERAGE', 'NODE_COMPILE_CACHE', 'OPENSSL_CONF'];
