import * as z from 'zod/mini';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { type Period, startOfDay } from '../../core/time.ts';
import { command } from '../../session/command/command.ts';
import { OUTPUT, page, SCOPE, spelt, text } from '../../session/command/fields.ts';
import { type Context, projectOption, shellWord } from '../../session/context.ts';
import { periodBetween, periodOf } from '../../session/period.ts';
import { periodText } from '../../session/period-words.ts';
import { logEntries } from './entries.ts';
import { renderLog } from './pages.ts';
import type { Log } from './types.ts';
import { logWords } from './words.ts';

const input = z.object({
  period: spelt(z.optional(z.array(z.string())), { isPositional: true, isRepeated: true }),
  since: text('time'),
  until: text('time'),
  page: page(),
  ...SCOPE,
  ...OUTPUT,
});

type LogOptions = z.output<typeof input>;

export default command({
  words: logWords,
  examples: ['tsuzuki log', 'tsuzuki log last week --all', 'tsuzuki log --since monday --until yesterday'],
  input,
  mcp: {
    description: 'What was asked, committed and left open, by day and project. For status reports.',
    fields: {
      since: 'Such as 2026-12-01, monday or last week. Default: 1w',
      until: true,
      project: true,
      all: true,
      page: true,
    },
  },
  quoting: 'withoutBriefings',
  async run(options, context): Promise<Log> {
    const { settings, view } = context;
    const project = settings.all ? undefined : context.project;
    const period = periodAsked(context, options);
    const entries = await logEntries(context, project, period);
    if (entries.length === 0)
      throw new TsuzukiError(EXIT.notFound, logWords[view.lang].nothing(project?.directory, periodText(period, view)));
    return { period, project: project && entries[0]?.project, entries };
  },
  layout: 'markdown',
  text: (log, view, { input }) => renderLog(log, sameCall(input), view),
  onScreen: async (...shown) => (await import('./table.ts')).renderLogTable(...shown),
  json: async (log) => (await import('./json.ts')).logJson(log),
});

function periodAsked(context: Context, { period = [], since, until }: LogOptions): Period {
  const typed = period.join(' ');
  if (typed && (since ?? until) !== undefined)
    throw new TsuzukiError(EXIT.wrongCall, { message: logWords[context.view.lang].periodTwice(typed) });
  if (typed) {
    const { from, to } = periodOf(context, typed);
    // `3d` names an instant, and means the time since then.
    return { from, to: to - from > 1 ? to : Infinity };
  }
  if (since !== undefined || until === undefined) return periodBetween(context, { since: since ?? '1w', until });
  const { to } = periodOf(context, until);
  return { from: startOfDay(to, -7), to };
}

/** The command line that gives the same log again. */
function sameCall({ period = [], since, until, all, project, client, exclude = [] }: LogOptions): string {
  const parts = [
    'log',
    ...period.map(shellWord),
    since && `--since ${shellWord(since)}`,
    until && `--until ${shellWord(until)}`,
    all && '--all',
    client && `--client ${client}`,
    ...exclude.map((id) => id && `--exclude ${shellWord(id)}`),
  ];
  return parts.filter(Boolean).join(' ') + projectOption({ project });
}
