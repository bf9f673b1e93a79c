import * as z from 'zod/mini';
import type { ListedSession } from '../../core/model/briefing.ts';
import { forgetGone } from '../../session/cache.ts';
import { command } from '../../session/command/command.ts';
import { exact, flag, limit, OUTPUT, query, SCOPE, text } from '../../session/command/fields.ts';
import { noSession, recentSessions } from '../../session/find.ts';
import { readGlance } from '../../session/glance.ts';
import { cutCommitOf } from '../../work/commits/cut-commit.ts';
import { matchingSessions } from '../search/index.ts';
import { afterRetries } from './later-retries.ts';
import { renderList } from './list-text.ts';
import { listWords } from './list-words.ts';

export default command({
  words: listWords,
  examples: ['tsuzuki list', 'tsuzuki list --all --limit 20', 'tsuzuki list --unfinished --since 2w'],
  input: z.object({
    query,
    exact,
    since: text('time'),
    until: text('time'),
    unfinished: flag(),
    /** The viewer's unfinished work takes in questions to the user, and nothing that is running. */
    leftToUser: z.optional(z.boolean()),
    limit: z._default(limit, 10),
    /** How many of the first `limit` to leave out, for the viewer's later pages. */
    skip: z._default(z.number(), 0),
    ...SCOPE,
    ...OUTPUT,
  }),
  mcp: {
    description: 'Recent sessions with their endings, or the projects that have any.',
    fields: { project: true, all: true, limit: true, since: true, until: true, unfinished: true },
  },
  async run(options, context) {
    const { query, exact, limit, skip, since, until, unfinished } = options;
    const project = context.settings.all ? undefined : context.project;
    forgetGone(context);
    const isFiltered = unfinished || (since ?? until) !== undefined;
    const count = isFiltered ? Infinity : limit;
    const matches = query === undefined ? undefined : await matchingSessions(context, { query, exact, project, count });
    const matched = matches?.map(({ session }) => session);
    const { sessions: found, period } = isFiltered
      ? await (await import('./list-filter.ts')).filteredSessions(context, project, options, matched)
      : { sessions: matched ?? (await recentSessions(context, project, limit)), period: undefined };
    const sessions: ListedSession[] = [];
    const page = found.slice(skip, limit);
    for (const [index, session] of page.entries()) {
      context.progress(index, page.length);
      const listing = await context.attempt(async () => ({
        ...(await afterRetries(context, await readGlance(context, session), found.slice(0, limit))),
        cutCommit: await cutCommitOf(context, session),
      }));
      const match = matches?.find((one) => one.session === session);
      const evidence = await match?.evidence?.();
      if (listing && (evidence || !match?.evidence)) sessions.push({ ...listing, evidence });
    }
    if (sessions.length === 0) throw noSession(context, project);
    return { sessions, project: project?.directory, period, unfinished };
  },
  layout: 'markdown',
  text: renderList,
  onScreen: async (...shown) => (await import('./list-table.ts')).renderListTable(...shown),
  json: async ({ sessions }) => (await import('./json.ts')).listJson(sessions),
});
