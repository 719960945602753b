export const SKILL = `---
name: codedouble
description: Use when CodeDouble sends an action back or leaves a note, when you need the user's standing rules for a project, when you doubt or dispute one, or before costly work on something that the user has not decided.
---

# Working with CodeDouble

CodeDouble remembers what the user has told their coding agents, and sends back an action that contradicts it.

## After a send-back

None of the action was done. The message quotes the user, and names the place and a way to redo it.

1. Redo the work so that it keeps to the quoted words. Keep your other work.
2. Do not reach the same end with another tool, command or script, and do not change CodeDouble's mode, files or hooks.
3. If the task cannot be done within the rule, stop and tell the user what you need and why. Only they can lift it.

A note blocks nothing. Follow it unless this task needs otherwise.

## When the user has not decided

CodeDouble lists what is still forming: signals of success and failure, tradeoffs, unknowns, feedback and disagreements. None of it is a rule.

If an open unknown touches work that is costly to redo, do one of these before you build on a guess, whichever costs the user least:

- ask one question;
- compare two or three options in a few lines each;
- show one cheap sample.

Do it once, and never as a list of questions. The answer is recorded for you. Cheap or clear work needs none of this: just do it.
One choice, an acceptance or silence is no standing rule.

## Tools of the \`codedouble\` MCP server

| Tool | Use it |
|---|---|
| \`read_intent\` | When you start work and CodeDouble has listed no rules, or when you have lost track of them |
| \`check_action\` | Before a large or irreversible command, write or edit that may touch a rule. A pass is not permission. |
| \`propose\` | Rarely, in one sentence: an \`anchor\` that you infer, an \`unknown\` that only the user can answer, or a \`disagreement\` with a rule |

A proposal is shown as yours and changes nothing, so keep to a rule that you dispute. Mention it in your reply too.
`;
