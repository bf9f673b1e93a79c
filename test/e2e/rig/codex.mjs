import { fileURLToPath } from 'node:url';
import { textIn, uniqueId } from './api.mjs';
import { API } from './sandbox.mjs';

export const CODEX = fileURLToPath(new URL('../node_modules/.bin/codex', import.meta.url));

export const CODEX_CONFIG = `model_provider = "scripted"
check_for_update_on_startup = false

[model_providers.scripted]
name = "Scripted"
base_url = "${API}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"

[sandbox_workspace_write]
exclude_slash_tmp = true

[analytics]
enabled = false
`;

/** OpenAI's Responses API, streamed. A call's input is a script for code mode. */
export const responsesDialect = {
  path: '/v1/responses',
  messagesOf: ({ input }) => input,
  toolsOf: ({ input, tools = [] }) => [...tools, ...input.flatMap((item) => item.tools ?? [])],
  lastOf: ({ input }) => textIn(input.at(-1)),
  events({ text, calls = [] }) {
    const id = uniqueId('resp');
    const items = [
      ...(text
        ? [{ type: 'message', id: uniqueId('msg'), role: 'assistant', content: [{ type: 'output_text', text }] }]
        : []),
      ...calls.map(([name, input]) => ({
        type: 'custom_tool_call',
        status: 'completed',
        call_id: uniqueId('call'),
        name,
        input,
      })),
    ];
    return [
      { type: 'response.created', response: { id } },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      {
        type: 'response.completed',
        response: { id, usage: { input_tokens: 9000, output_tokens: 50, total_tokens: 9050 } },
      },
    ];
  },
};

export function shellScript(cmd) {
  return {
    calls: [['exec', `text((await tools.exec_command(${JSON.stringify({ cmd, yield_time_ms: 30_000 })})).output);`]],
  };
}
