import * as z from 'zod/mini';
import { CLIENT_NAMES } from '../../core/model/session.ts';
import { command } from '../../session/command/command.ts';
import { choice, exact, flag, lang, query, SCOPE, session } from '../../session/command/fields.ts';
import { continueHelp } from './words.ts';

export default command({
  words: continueHelp,
  examples: ['tsuzuki continue', 'tsuzuki continue --in codex', 'tsuzuki continue --session 4d5611e5 --print'],
  input: z.object({ session, query, exact, in: choice('client', CLIENT_NAMES), print: flag(), ...SCOPE, lang }),
  run: async (input, context) => (await import('./go-on.ts')).goOn(context, input),
  layout: 'verbatim',
  text: ({ line }) => (line ? `${line}\n` : ''),
  exitCode: ({ exitCode }) => exitCode,
});
