import * as z from 'zod/mini';
import { tsuzukiHome } from '../../core/config/load.ts';
import { EXIT, type Problem, TsuzukiError } from '../../core/errors.ts';
import { isDirectory } from '../../core/io/files.ts';
import { Ranking } from '../../core/matching/ranking.ts';
import { snippetOf } from '../../core/matching/snippet.ts';
import { type Term, termsOfArguments } from '../../core/matching/terms.ts';
import { withMarksShown } from '../../core/matching/visible.ts';
import type { Hit, Speaker } from '../../core/model/search.ts';
import { refMaker } from '../../core/ref.ts';
import { filesCalled } from '../../session/choose.ts';
import { command } from '../../session/command/command.ts';
import { argument, choice, count, flag, limit, OUTPUT, SCOPE, session, text } from '../../session/command/fields.ts';
import { type Context, shellWord } from '../../session/context.ts';
import { candidateFiles, namesPath, onlyOne } from '../../session/find.ts';
import { periodBetween } from '../../session/period.ts';
import { type MemoryMatch, memoryMatches } from '../memory/index.ts';
import { lookupWords } from './lookup-words.ts';
import type { Match, Matches } from './loose.ts';
import { findMatches, isCopy } from './matches.ts';
import { surroundingsOf } from './nearby-messages.ts';
import { type Scope, SPEECH, withSources } from './scope.ts';
import { type Speech, speechOf, withOwnRedactor } from './speech.ts';
import { renderHits } from './text.ts';
import { searchWords } from './words.ts';

const input = z.object({
  terms: argument(z.array(z.string())),
  loose: flag(),
  tools: flag(),
  since: text('time'),
  until: text('time'),
  role: choice('speaker', ['user', 'assistant', 'subagent', 'summary', 'tool', 'memory']),
  branch: text('name'),
  context: count(0),
  limit: z._default(limit, 10),
  session,
  ...SCOPE,
  ...OUTPUT,
});

type SearchOptions = z.output<typeof input>;

export default command({
  words: searchWords,
  examples: [
    'tsuzuki search tax rounding',
    "tsuzuki search 'round down' --role user --since 3d",
    "tsuzuki search --loose 'why did we round the tax down?'",
    'tsuzuki search ECONNRESET --tools --all',
  ],
  input,
  mcp: {
    description:
      'Search what was said in past sessions, and memory. Literal: every term must be in one message. Gives refs for show.',
    fields: {
      terms: 'Words; one with spaces is a phrase',
      loose: 'Rank by a topic or question instead',
      since: 'Such as 2026-12-01 or 3d',
      until: true,
      role: true,
      project: true,
      all: true,
      limit: true,
    },
  },
  async run(options, context) {
    const { settings } = context;
    const { hits, hasMore, missing } = await findHits(withOwnRedactor(context), options);
    const { session: named = '' } = options;
    return {
      hits,
      hasMore,
      missing,
      showsProject: new Set(hits.map(({ cwd }) => cwd)).size > 1 || settings.all === true,
      showOptions: namesPath(named) ? ` --session ${shellWord(named)}` : '',
    };
  },
  layout: 'markdown',
  text: ({ hits, ...about }, view) => renderHits(hits, about, view),
  onScreen: async ({ hits, ...about }, view, screen) =>
    (await import('./terminal-table.ts')).renderHitTable(hits, about, view, screen),
  json: async ({ hits, hasMore, missing }) => (await import('./json.ts')).hitsJson(hits, hasMore, missing),
});

/** The best hits. Throws if there is none. */
async function findHits(
  context: Context,
  options: SearchOptions,
): Promise<{ hits: Hit[]; hasMore: boolean; missing: string[] | undefined }> {
  const terms = termsOfArguments(options.terms);
  if (terms.length === 0) throw new TsuzukiError(EXIT.wrongCall, context.view.say.problems.emptyQuery());
  const scope = await scopeOf(context, options);
  const find = options.loose ? rankedMatches : literalMatches;
  const found = await find(context, terms, scope, options);
  const { matches, missing } = found;
  if (matches.length === 0 || found.isWeak)
    throw new TsuzukiError(EXIT.notFound, nothingFound(context, options, scope, found));
  const hits: Hit[] = [];
  const speeches = new Map<unknown, Speech>();
  for (const item of matches.slice(0, options.limit)) {
    const hit: Hit = {
      ...placeOf(item),
      snippet: found.snippetOf(item.text),
      matched: item.matched,
      before: [],
      after: [],
    };
    hits.push(hit);
    if (!options.context || !('session' in item)) continue;
    const speech = speeches.get(item.from) ?? (await speechOf(context, item.from));
    speeches.set(item.from, speech);
    Object.assign(hit, surroundingsOf(context, item, speech, options.context));
  }
  return { hits, hasMore: matches.length > hits.length, missing };
}

async function literalMatches(context: Context, terms: Term[], scope: Scope, options: SearchOptions): Promise<Matches> {
  const found = await findMatches(context, terms, scope, new Ranking(options.limit + 1, isCopy));
  const remembered = await inMemory(context, terms, scope, options);
  return {
    matches: [...found, ...remembered].sort((a, b) => b.score - a.score || b.time - a.time),
    snippetOf: (text) => snippetOf(context.clean(withMarksShown(text)), terms),
  };
}

async function rankedMatches(context: Context, terms: Term[], scope: Scope, options: SearchOptions): Promise<Matches> {
  const { looseMatches } = await import('./loose.ts');
  const memory = await inMemory(context, [], scope, options);
  const loose = await looseMatches(context, {
    query: options.terms.join(' '),
    scope,
    memory,
    count: options.limit + 1,
  });
  if (loose.matches.length > 0 && !loose.isWeak) return loose;
  // This also finds what is no word to the ranking, such as a sign.
  const literal = await literalMatches(context, terms, scope, options);
  const matches = literal.matches.map((match) => ({ ...match, matched: options.terms }));
  return matches.length > 0 ? { ...literal, matches, missing: [] } : loose;
}

function nothingFound({ view, client }: Context, options: SearchOptions, { project }: Scope, found: Matches): Problem {
  const say = lookupWords[view.lang];
  const hasPhrase = termsOfArguments(options.terms).some((term) => term.length > 1);
  const { message, hint } = view.say.problems.noHit(
    options.terms.join(' '),
    project?.directory,
    client.dataDirectory,
    hasPhrase,
  );
  if (!client.hasData()) return { ...view.say.problems.noDataDirectory(client.dataDirectory), message };
  if (!options.loose) return { message, hint: `${hint}${view.say.space}${say.tryLoose}` };
  const closest = found.matches.slice(0, 1).map((match) => ({ id: placeOf(match).ref, words: match.matched ?? [] }));
  return { message, hint: say.tooWeak({ missing: found.missing ?? [], closest, isOneProject: project !== undefined }) };
}

async function inMemory(
  context: Context,
  terms: Term[],
  { sessions, accepts }: Scope,
  { session, role, branch }: SearchOptions,
): Promise<MemoryMatch[]> {
  if (session !== undefined || branch !== undefined || (role && role !== 'memory')) return [];
  const searched = new Set(role ? [] : sessions.map(({ file }) => file.shortId));
  const matches = await memoryMatches(context, terms, (shortId) => searched.has(shortId));
  return matches.filter(({ time }) => accepts?.({ time }));
}

async function scopeOf(
  context: Context,
  { session, tools, since, until, role, branch }: SearchOptions,
): Promise<Scope> {
  const { from, to } = periodBetween(context, { since, until });
  const project = context.settings.all || session !== undefined ? undefined : context.project;
  // Memory outlives the client's folders.
  const hasOnlyMemory = role === 'memory' || (!context.client.hasData() && isDirectory(tsuzukiHome(context.host)));
  const named = session === undefined ? undefined : [onlyOne(context, session, await filesCalled(context, session))];
  const files = named ?? (hasOnlyMemory ? [] : candidateFiles(context, project));
  const everyone: Speaker[] = tools ? [...SPEECH, 'tool'] : SPEECH;
  return {
    sessions: (await withSources(context, files)).filter(({ modified }) => modified >= from),
    project,
    speakers: role === 'assistant' ? [role, 'subagent'] : role ? [role] : everyone,
    accepts: (said) => said.time >= from && said.time < to && (branch === undefined || said.branch === branch),
  };
}

function placeOf(match: Match): Omit<Hit, 'snippet' | 'before' | 'after'> {
  const { time } = match;
  if (!('session' in match)) {
    const { project: cwd, ref } = match;
    return { sessionId: '', shortId: '', client: 'memory', cwd, branch: null, time, speaker: 'memory', ref };
  }
  const { session, agentId, at, branch, speaker, mark } = match;
  const { id: sessionId, shortId, client, cwd } = session;
  const ref = refMaker(shortId, agentId)(at);
  return { sessionId, shortId, client, cwd, branch: branch || null, time, speaker, mark, ref };
}
