// Finding a session by the name that its client shows for it.
import { EXIT, TsuzukiError } from '../core/errors.ts';
import type { Session } from '../core/model/session.ts';
import { bilingual } from '../core/words/language.ts';
import type { Context } from './context.ts';
import { candidateFiles, normalId, probeIn, withCaller } from './find.ts';
import type { Project } from './project.ts';

const IDS_SHOWN = 5;

const nameWords = bilingual(
  {
    shared: (name: string, count: number, ids: string): string => `${count} sessions are named "${name}": ${ids}`,
    hint: 'Give one of these ids with --session. The newest is first.',
  },
  {
    shared: (name, count, ids) => `「${name}」という名前のセッションが ${count} 件あります: ${ids}`,
    hint: 'いずれかの ID を --session に指定してください（新しい順）。',
  },
);

/** The one session of this name, in the project or else anywhere. */
export async function sessionCalled(
  context: Context,
  name: string,
  project: Project | undefined,
): Promise<Session | undefined> {
  const wanted = normalId(name);
  if (!wanted || !context.client.hasData()) return undefined;
  const found: Session[] = [];
  for (const file of candidateFiles(withCaller(context), project)) {
    const own = await context.attempt(() => context.client.nameOf(file));
    const session = normalId(own ?? '') === wanted ? await probeIn(context, file, project) : undefined;
    if (session) found.push(session);
  }
  // A copy that carried a session on has its name too.
  const sessions = found.filter(({ continuedIn }) => !found.some(({ id }) => id === continuedIn));
  if (sessions.length < 2) return sessions[0];
  const ids = sessions.sort((a, b) => b.lastActive - a.lastActive).map(({ id }) => id);
  const { shared, hint } = nameWords[context.view.lang];
  const shown = ids.slice(0, IDS_SHOWN).join(', ') + (ids.length > IDS_SHOWN ? ', …' : '');
  throw new TsuzukiError(EXIT.wrongCall, { message: shared(name, ids.length, shown), hint });
}
