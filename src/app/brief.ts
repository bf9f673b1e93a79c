import { existsSync } from 'node:fs';
import type { Briefing } from '../model/briefing.ts';
import { renderBriefing } from '../render/briefing.ts';
import { inspectWorkspace } from '../workspace/inspect.ts';
import { findRepository } from '../workspace/repository.ts';
import { chooseSession, type Target } from './choose.ts';
import type { Context } from './context.ts';
import { readFacts } from './facts.ts';
import { belongsTo, currentProject } from './project.ts';

/** Claude Code loads no more of MEMORY.md than this. */
const MEMORY_LINES = 200;

export async function brief(context: Context, target: Target): Promise<string> {
  const project = currentProject(context);
  const [session, choice] = await chooseSession(context, target, project);
  // A worktree or subdirectory may have been removed since.
  const directory = !existsSync(session.cwd) && belongsTo(session, project) ? project.directory : session.cwd;
  const repository = findRepository(directory);
  const workspace = inspectWorkspace(directory, repository);
  // Reading blocks the thread, so git is given its turn to start first and then runs alongside.
  if (repository) await new Promise(setImmediate);
  const facts = await readFacts(context, session);
  const memory = context.client
    .memory(session, repository?.mainCheckout)
    .map(({ path, text }) => ({ path, text: text.split('\n', MEMORY_LINES).join('\n') }));
  const briefing: Briefing = context.clean({ ...facts, choice, memory, workspace: await workspace });
  if (!context.settings.json) return renderBriefing(briefing, context.view);
  const { briefingJson } = await import('../render/json.ts');
  return briefingJson(briefing);
}
