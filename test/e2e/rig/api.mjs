import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const uniqueId = (prefix) => `${prefix}_${randomUUID().replaceAll('-', '')}`;

export const call = (tool, input) => ({ calls: [[tool, input]] });

/** All the text in a part of a request, however the client nests it. */
export function textIn(value) {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map(textIn).join('\n');
  return value ? textIn(value.text ?? value.content ?? value.output) : '';
}

/**
 * A scripted model. `answer` gets each request as `{ all, first, last, tools, hasTools }`: the texts of its whole
 * conversation and of its first and last message, and the names of the tools on offer.
 * It returns `{ text }` or `{ calls: [[tool, input], …] }`, or `{ status, headers, body }` to refuse the request.
 */
export class ScriptedApi {
  constructor(dialects) {
    this.requests = [];
    this.answer = () => ({ text: 'Noted.' });
    this.server = createServer(async (request, response) => {
      const dialect = dialects.find(({ path }) => request.method === 'POST' && request.url.split('?')[0] === path);
      if (request.url === '/page') return response.writeHead(200, { 'content-type': 'text/plain' }).end('A page.');
      if (!dialect) return response.writeHead(404).end('{}');
      const body = await json(request);
      const texts = dialect.messagesOf(body).map(textIn);
      const tools = dialect
        .toolsOf(body)
        .flatMap((tool) => tool.tools ?? tool)
        .map(({ name }) => name);
      const seen = {
        all: texts.join('\n'),
        first: texts[0],
        last: dialect.lastOf(body),
        tools,
        hasTools: tools.length > 0,
        body,
      };
      this.requests.push(seen);
      // A script that does not fit the request ends the client's run, with the reason in its output.
      const step = await Promise.resolve(seen)
        .then(this.answer)
        .catch((error) => ({ error }));
      if (step.error)
        return response.writeHead(400).end(JSON.stringify({ error: { message: `${step.error} after: ${seen.last}` } }));
      if (step.status) return response.writeHead(step.status, step.headers).end(JSON.stringify(step.body));
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(
        dialect
          .events(step, body)
          .map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
          .join(''),
      );
    });
  }

  async listen(socket) {
    await once(this.server.listen(socket), 'listening');
    return this;
  }

  /** Plays steps in order to requests that offer tools. A step may be a function of the request. */
  script(...steps) {
    this.requests = [];
    this.answer = (request) => {
      const step = (request.hasTools && steps.shift()) || { text: 'Noted.' };
      return typeof step === 'function' ? step(request) : step;
    };
  }

  /** The last request that offered tools: the main conversation's. */
  get lastTurn() {
    return this.requests.findLast(({ hasTools }) => hasTools);
  }

  close() {
    this.server.closeAllConnections();
    this.server.close();
  }
}
