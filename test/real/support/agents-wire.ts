// One step of a scripted model, as each vendor's API streams it.
export type Step = string | { tool: string; input: object | string };

interface Turn {
  step: Step;
  id: string;
  model: string;
  /** The size of the conversation to report, by which an agent decides to compact. */
  tokens: number;
}

export interface Wire {
  /** The part of a request that the model reads as its conversation, and the tools' results within that. */
  read(request: any): { conversation: unknown; results: unknown };
  write(turn: Turn): (object | string)[];
}

const messages: Wire = {
  read: ({ messages: conversation }) =>
    ({ conversation, results: conversation.flatMap(({ content }: any) => content).filter(({ type }: any) => type === 'tool_result') }),
  write({ step, id, model, tokens }) {
    const [block, delta] = typeof step === 'string'
      ? [{ type: 'text', text: '' }, { type: 'text_delta', text: step }]
      : [{ type: 'tool_use', id: `toolu_${id}`, name: step.tool, input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(step.input) }];
    const usage = { input_tokens: tokens, output_tokens: 10 };
    return [
      { type: 'message_start', message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], stop_reason: null, usage } },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: typeof step === 'string' ? 'end_turn' : 'tool_use' }, usage },
      { type: 'message_stop' },
    ];
  },
};

const responses: Wire = {
  read: ({ input }) => ({ conversation: input, results: input.filter(({ type }: any) => type?.endsWith('_output')) }),
  write({ step, id, tokens }) {
    const [namespace, name] = typeof step !== 'string' && step.tool.includes('.') ? step.tool.split('.') : [];
    const item = typeof step === 'string'
      ? { type: 'message', id: `msg_${id}`, role: 'assistant', content: [{ type: 'output_text', text: step }] }
      : typeof step.input === 'string'
        ? { type: 'custom_tool_call', call_id: `call_${id}`, name: step.tool, input: step.input }
        : { type: 'function_call', call_id: `call_${id}`, namespace, name: name ?? step.tool, arguments: JSON.stringify(step.input) };
    return [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', output_index: 0, item },
      { type: 'response.completed', response: { id, usage: { input_tokens: tokens, output_tokens: 10, total_tokens: tokens + 10 } } },
    ];
  },
};

const completions: Wire = {
  read: ({ messages: conversation }) => ({ conversation, results: conversation.filter(({ role }: any) => role === 'tool') }),
  write({ step, id, model, tokens }) {
    const delta = typeof step === 'string'
      ? { content: step }
      : { tool_calls: [{ index: 0, id: `call_${id}`, type: 'function', function: { name: step.tool, arguments: JSON.stringify(step.input) } }] };
    const chunk = { id, object: 'chat.completion.chunk', created: 1, model };
    const usage = { prompt_tokens: tokens, completion_tokens: 10, total_tokens: tokens + 10 };
    return [
      { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason: null }] },
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: typeof step === 'string' ? 'stop' : 'tool_calls' }], usage },
      '[DONE]',
    ];
  },
};

const contents: Wire = {
  read: ({ contents: conversation }) =>
    ({ conversation, results: conversation.flatMap(({ parts }: any) => parts).filter(({ functionResponse }: any) => functionResponse) }),
  write: ({ step, tokens }) => [{
    candidates: [{
      index: 0,
      finishReason: 'STOP',
      content: { role: 'model', parts: [typeof step === 'string' ? { text: step } : { functionCall: { name: step.tool, args: step.input } }] },
    }],
    usageMetadata: { promptTokenCount: tokens, candidatesTokenCount: 10, totalTokenCount: tokens + 10 },
  }],
};

const BY_PATH: [RegExp, Wire][] = [[/\/v1\/messages$/, messages], [/\/responses$/, responses], [/\/completions$/, completions], [/enerateContent$/, contents]];

export const wireAt = (path: string): Wire | undefined => BY_PATH.find(([pattern]) => pattern.test(path))?.[1];
