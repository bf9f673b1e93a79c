import * as z from 'zod/mini';
import { personAt } from '../../clients/person.ts';
import { EXIT, isSystemError, TsuzukiError } from '../../core/errors.ts';
import type { Language } from '../../core/words/language.ts';
import { command } from '../../session/command/command.ts';
import {
  BadValue,
  budget,
  count,
  exclude,
  flag,
  lang,
  project,
  redact,
  SOURCES,
  text,
} from '../../session/command/fields.ts';
import { loadServers } from '../server-bundle.ts';
import { serveWords } from '../server-words.ts';

const DEFAULT_PORT = 7429;

export default command({
  words: serveWords,
  examples: ['tsuzuki serve', 'tsuzuki serve --port 0', 'tsuzuki serve --public-url https://tunnel.example'],
  input: z.object({
    port: z._default(count(0, { most: 65_535 }), DEFAULT_PORT),
    publicUrl: text('url', { parse: originOf }),
    shareTranscripts: flag(),
    project,
    exclude,
    ...SOURCES,
    budget,
    lang,
    redact,
  }),
  // The address holds the key that opens the viewer, so it is printed here and never becomes data to redact.
  async run({ port, publicUrl, shareTranscripts, ...settings }, { host, view }) {
    const options = { port, shareTranscripts, publicUrl: publicUrl && new URL(publicUrl) };
    try {
      host.out(`${await loadServers(host).serveHttp(host, settings, options)}\n`);
      if (personAt(host, 'out')) host.err(`${serveWords[view.lang].running}\n`);
    } catch (error) {
      if (!isSystemError(error) || error.syscall !== 'listen') throw error;
      throw new TsuzukiError(EXIT.wrongCall, { message: error.message, hint: serveWords[view.lang].portTaken });
    }
  },
});

function originOf(typed: string, language: Language): string {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  const isSafe =
    url?.protocol === 'https:' || (url?.protocol === 'http:' && ['localhost', '127.0.0.1'].includes(url.hostname));
  if (!url || !isSafe || !/^\/(?:mcp\/?)?$/.test(url.pathname)) throw new BadValue(serveWords[language].badUrl);
  return url.origin;
}
