import * as z from 'zod/mini';
import { personAt } from '../../clients/person.ts';
import { command } from '../../session/command/command.ts';
import { budget, exclude, lang, project, redact, SOURCES } from '../../session/command/fields.ts';
import { loadServers } from '../server-bundle.ts';
import { mcpWords } from '../server-words.ts';

export default command({
  words: mcpWords,
  examples: ['tsuzuki mcp', 'tsuzuki mcp --project ~/shop-api'],
  input: z.object({ project, exclude, ...SOURCES, budget, lang, redact }),
  run(settings, { host, view }) {
    if (personAt(host, 'in')) host.err(`${mcpWords[view.lang].waiting}\n`);
    return loadServers(host).serveStdio(host, settings);
  },
});
