import { fileURLToPath } from 'node:url';
import { textIn, uniqueId } from './api.mjs';
import { API } from './sandbox.mjs';

export const CLAUDE = fileURLToPath(
  new URL(`../node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`, import.meta.url),
);

export const CLAUDE_ENV = {
  ANTHROPIC_API_KEY: 'dummy-key',
  ANTHROPIC_BASE_URL: API,
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
};

/** What `~/.claude.json` holds once a person has answered the questions of the first start. */
export function firstStartAnswers(project) {
  return JSON.stringify({
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [CLAUDE_ENV.ANTHROPIC_API_KEY] },
    projects: { [project]: { hasTrustDialogAccepted: true } },
  });
}

/** Anthropic's Messages API, streamed. */
export const messagesDialect = {
  path: '/v1/messages',
  messagesOf: ({ messages }) => messages,
  toolsOf: ({ tools = [] }) => tools,
  lastOf: ({ messages }) => textIn(messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)),
  events({ text, calls = [] }, { model }) {
    const blocks = [
      ...(text
        ? [
            [
              { type: 'text', text: '' },
              { type: 'text_delta', text },
            ],
          ]
        : []),
      ...calls.map(([name, input]) => [
        { type: 'tool_use', id: uniqueId('toolu'), name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      ]),
    ];
    const usage = { input_tokens: 20_000, output_tokens: 50 };
    return [
      {
        type: 'message_start',
        message: {
          id: uniqueId('msg'),
          type: 'message',
          role: 'assistant',
          model,
          content: [],
          stop_reason: null,
          usage,
        },
      },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
  },
};

export const bash = (command) => ({ calls: [['Bash', { command }]] });

/** A subagent's last step. In auto mode it is given a tool for that. */
export function report({ tools }, message) {
  return tools.includes('SubagentHandback') ? { calls: [['SubagentHandback', { message }]] } : { text: message };
}

/** The command in the skill that the model was just given, as a model would copy it. */
export function skillCommand({ all }) {
  return [...all.matchAll(/^\S*node ".*tsuzuki\.cjs".*/gm)].at(-1)[0];
}
