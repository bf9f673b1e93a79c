import * as z from 'zod/mini';
import { EXIT } from '../../core/errors.ts';
import type { Briefing } from '../../core/model/briefing.ts';
import { command } from '../../session/command/command.ts';
import { exact, OUTPUT, page, query, SCOPE, session } from '../../session/command/fields.ts';
import type { MemoryOnly } from '../memory/index.ts';
import { memoryInstead } from '../memory/index.ts';
import { briefWords } from './brief-words.ts';
import { briefingOf } from './briefing.ts';
import { type CalledBriefing, isOpenCodeCalling, pagesForCaller } from './client-pages.ts';

export default command({
  words: briefWords,
  input: z.object({ session, query, exact, page: page(), ...SCOPE, ...OUTPUT }),
  mcp: {
    description:
      'A briefing to continue an earlier session from: why it stopped, what was asked, done and left open. By default the latest.',
    fields: {
      session: 'An id, short id or name',
      query: "A topic or question, in the user's words",
      project: true,
      page: true,
    },
  },
  quoting: 'withoutBriefings',
  async run(input, context): Promise<CalledBriefing | MemoryOnly> {
    try {
      return { ...(await briefingOf(context, input, input.page)), isForOpenCode: isOpenCodeCalling(context) };
    } catch (error) {
      // A JSON briefing always has a session and an ending, and memory has neither.
      if (input.json || input.session !== undefined || input.query !== undefined) throw error;
      return memoryInstead(context, error);
    }
  },
  layout: 'markdown',
  text: async (found, view) =>
    'session' in found
      ? pagesForCaller(found, view)
      : [(await import('./memory-only-text.ts')).renderMemoryOnly(found.memory, view)],
  json: async (found) => (await import('./json.ts')).briefingJson(found as Briefing),
  exitCode: (found) => ('session' in found ? EXIT.done : found.exitCode),
});
