// Conversations as each program saves them. The user speaks first, and then they take turns.
const timestamp = '2026-03-01T10:00:00Z';
const jsonLines = (entries: object[]) => entries.map((entry) => `${JSON.stringify({ timestamp, ...entry })}\n`).join('');

export const claudeLog = (cwd: string, ...texts: string[]) => jsonLines(texts.map((text, at) =>
  (at % 2 === 0 ? { type: 'user', cwd, message: { content: text } } : { type: 'assistant', cwd, message: { content: [{ type: 'text', text }] } })));

export const codexLog = (cwd: string, ...texts: string[]) => jsonLines([
  { type: 'session_meta', payload: { cwd, source: 'exec' } },
  { type: 'response_item', payload: { type: 'message', role: 'user', content: [{ type: 'input_text', text: 'Never use express.' }] } },
  ...texts.map((text, at) => ({
    type: 'event_msg',
    payload: { type: 'item_completed', item: at % 2 === 0 ? { type: 'UserMessage', content: [{ type: 'text', text }] } : { type: 'AgentMessage', content: [{ type: 'Text', text }] } },
  })),
]);

export const specStory = (...texts: string[]) =>
  `# A chat (2026-02-01 09:00Z)\n\n${texts.map((text, at) => `_**${at % 2 === 0 ? 'User' : 'Assistant'}**_\n\n${text}\n\n---\n`).join('\n')}`;
