import type { Briefing } from '../../core/model/briefing.ts';
import type { Session } from '../../core/model/session.ts';
import { type Context, projectOption, shellWord } from '../../session/context.ts';
import { stateOfPatch } from './apply/apply.ts';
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
