import { textIn } from './api.mjs';

export const GEMINI_MODEL = 'gemini-2.5-pro';

const textOf = ({ parts }) => textIn(parts.map((part) => part.functionResponse?.response ?? part));

/** Google's Gemini API, streamed. */
export const geminiDialect = {
  path: `/v1beta/models/${GEMINI_MODEL}:streamGenerateContent`,
  messagesOf: ({ contents }) => contents.map(textOf),
  toolsOf: ({ tools = [] }) => tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations),
  lastOf: ({ contents }) => textOf(contents.at(-1)),
  events({ text, calls = [] }) {
    const parts = [...(text ? [{ text }] : []), ...calls.map(([name, args]) => ({ functionCall: { name, args } }))];
    const usageMetadata = { promptTokenCount: 9000, candidatesTokenCount: 20, totalTokenCount: 9020 };
    return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata }];
  },
};
