import { fileURLToPath } from 'node:url';
import { textIn, uniqueId } from './api.mjs';
import { API } from './sandbox.mjs';

export const CODEX = fileURLToPath(new URL('../node_modules/.bin/codex', import.meta.url));

/** The project is trusted, as after the first start's question. The home lies in /tmp, and must not be writable for that. */
export const codexConfig = (project) => `model_provider = "scripted"
check_for_update_on_startup = false

[model_providers.scripted]
name = "Scripted"
base_url = "${API}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"

[sandbox_workspace_write]
exclude_slash_tmp = true

[projects.${JSON.stringify(project)}]
trust_level = "trusted"

[analytics]
enabled = false
`;

/** OpenAI's Responses API, streamed. A call is a script for code mode, or the arguments of `namespace.function`. */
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
      ...calls.map(([name, input]) => ({ status: 'completed', call_id: uniqueId('call'), ...callItem(name, input) })),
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

function callItem(tool, input) {
  if (typeof input === 'string') return { type: 'custom_tool_call', name: tool, input };
  const [namespace, name] = tool.split('.');
  return { type: 'function_call', namespace, name, arguments: JSON.stringify(input) };
}

export function shellScript(cmd) {
  return {
    calls: [['exec', `text((await tools.exec_command(${JSON.stringify({ cmd, yield_time_ms: 30_000 })})).output);`]],
  };
}
