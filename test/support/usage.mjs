import { Server } from './server.mjs';

/** Adds a response of a million input tokens to a transcript. */
export function respond(session, id, { model = 'claude-haiku-4-5', used, ...after } = {}) {
  const usage = { input_tokens: 1_000_000, output_tokens: 0, ...used };
  const content = [{ type: 'text', text: 'Done.' }];
  return session.chained({ message: { model, id, role: 'assistant', content, usage }, type: 'assistant' }, after);
}

/** What the viewer counts for a model: responses, input, output, cache reads and cache writes. */
export async function usageOf(world, model) {
  // The viewer would run on the real clock, and the world's sessions would age out of its periods.
  const env = { ...world.env, NODE_OPTIONS: `--import=data:text/javascript,Date.now=()=>${world.now}` };
  const server = await Server.start(Object.create(world, { env: { value: env } }));
  const { body } = await server.open('/usage');
  const rows = [...body.matchAll(/<th scope="row">(.*?)<\/th>(.*?)<\/tr>/g)];
  const [, , cells] = rows.find(
    ([, name]) =>
      name
        .replace(/<[^>]*>/g, ' ')
        .trim()
        .split(' ')[0] === model,
  );
  return cells.match(/(?<=">)[^<]*/g);
}
