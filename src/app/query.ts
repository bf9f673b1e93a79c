import { EXIT, TsuzukiError } from '../model/errors.ts';
import type { Event } from '../model/event.ts';
import type { Session } from '../model/session.ts';
import type { Context } from './context.ts';
import type { Project } from './project.ts';
import { candidateFiles, probeIn } from './sessions.ts';

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

/** The sessions in which every word was said, best first: the user's words over others', together over apart. */
export async function bestMatches(
  context: Context,
  query: string,
  project: Project | undefined,
  count: number,
): Promise<[Session, ...Session[]]> {
  const { client, view } = context;
  const terms = fold(query).split(/\s+/).filter(Boolean);
  if (terms.length === 0) throw new TsuzukiError(EXIT.wrongCall, view.say.problems.emptyQuery());
  const matches: { session: Session; score: number }[] = [];
  for (const file of candidateFiles(context, project)) {
    const session = await probeIn(context, file, project);
    const score = session && (await context.attempt(() => scoreOf(context, session, terms)));
    if (session && score) matches.push({ session, score });
  }
  matches.sort((a, b) => b.score - a.score || b.session.lastActive - a.session.lastActive);
  const [best, ...others] = matches.slice(0, count).map(({ session }) => session);
  if (!best)
    throw new TsuzukiError(EXIT.notFound, view.say.problems.noMatch(query, project?.directory, client.dataDirectory));
  return [best, ...others];
}

async function scoreOf({ client }: Context, session: Session, terms: string[]): Promise<number> {
  const missing = new Set(terms);
  let best = 0;
  const visit = (event: Event): void => {
    const text = fold(event.kind === 'reply' ? event.body().text : 'text' in event ? event.text : '');
    const found = terms.filter((term) => text.includes(term));
    for (const term of found) missing.delete(term);
    best = Math.max(best, found.length * (event.kind === 'request' || event.kind === 'title' ? 1.5 : 1));
  };
  await client.read(session, { main: visit, inlineAgent: () => visit });
  for (const agent of await client.agentFiles(session, true)) await client.readAgent(agent, visit);
  return missing.size === 0 ? best : 0;
}
