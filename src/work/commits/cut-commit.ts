// A session that was cut off in `git commit` may have made its commit all the same.
// Every list asks, and few sessions were, so git is loaded late.
import type { Session } from '../../core/model/session.ts';
import { readShell } from '../../core/shell/commands.ts';
import { isUnderWay } from '../../core/words/labels.ts';
import { kept } from '../../session/cache.ts';
import { openCallsIn } from '../../session/calls.ts';
import type { Context } from '../../session/context.ts';
import { readGlance } from '../../session/glance.ts';
import { checkoutOf } from '../../session/project.ts';
import { readTranscript } from '../../session/read.ts';

const SHORT_HASH = 7;

/** The short hash of a commit that has the cut-off call's subject, and was made since that call. */
export async function cutCommitOf(context: Context, session: Session): Promise<string | undefined> {
  const { mayBeCutInCommit, listing } = await readGlance(context, session);
  if (!mayBeCutInCommit || isUnderWay(listing().ending)) return undefined;
  const derive = (own: Context): Promise<Attempt> => lastAttempt(own, session);
  const { subject, time } = await kept(context, 'commit', session, derive, { isPrinted: true });
  const checkout = subject && checkoutOf(context, session);
  if (!checkout || time === undefined) return undefined;
  const { isGitError } = await import('../../core/git/git.ts');
  const { commitsSince } = await import('../../core/git/history.ts');
  const commits = await commitsSince(checkout, time).catch((error: unknown) => {
    if (isGitError(error)) return [];
    throw error;
  });
  return commits.findLast((commit) => commit.subject === subject)?.id.slice(0, SHORT_HASH);
}

interface Attempt {
  subject?: string;
  time?: number | undefined;
}

async function lastAttempt(context: Context, session: Session): Promise<Attempt> {
  const { subjectOf } = await import('./commits.ts');
  const calls = openCallsIn(await readTranscript(context, session, { abridged: true }));
  for (const { action, at } of calls.toReversed()) {
    const commands = action.type === 'command' ? readShell(action.command) : [];
    const subject = commands.flatMap((command) => (command.program === 'git' && subjectOf(command)) || []).at(-1);
    if (subject) return { subject, time: await context.client.timeAt(session, session.path, at) };
  }
  return {};
}
