import * as z from 'zod/mini';
import { command } from '../../session/command/command.ts';
import { client } from '../../session/command/fields.ts';
import { hookWords } from '../server-words.ts';

/** Only for the help: `main` answers a hook itself, without the parser. */
export default command({
  words: hookWords,
  examples: ['tsuzuki hook < event.json'],
  input: z.object({ client }),
  run() {},
});
