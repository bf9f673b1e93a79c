import type { Briefing } from '../../model/briefing.ts';
import type { Session } from '../../model/session.ts';
import { stateOfPatch } from '../../workspace/apply.ts';
import { type Context, projectOption, shellWord } from '../context.ts';
import { patchIn } from './open.ts';

/** What a briefing says of the export that its session came in. */
export async function receipt(context: Context, { exported, shortId }: Session): Promise<Briefing['received']> {
  if (!exported) return undefined;
  const options = `--session ${exported.isListed ? shortId : shellWord(exported.file)}${projectOption(context.settings)}`;
  const patch = exported.changes && patchIn(exported.file, context.view.lang);
  if (!patch) return { ...exported, options, changesState: undefined };
  const changesState = context.project.repository ? await stateOfPatch(exported.checkout, patch) : 'pending';
  return { ...exported, options, changesState };
}
