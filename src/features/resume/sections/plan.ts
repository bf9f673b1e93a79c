import type { Plan } from '../../../core/model/briefing.ts';
import { type Entry, entry, sizes } from '../../../core/text/budget.ts';
import { clipOutline, plainProse } from '../../../core/text/clip.ts';
import { bullet, code, fence, ref, words } from '../../../core/text/markdown.ts';
import { origin, type Scene } from './parts.ts';
import { inHistory, rank } from './ranks.ts';
import { PLAN_PROMPTS } from './requests.ts';

export function planEntry(plan: Plan, { view, cwd }: Scene): Entry {
  const { status, path, promptsSince: distance } = plan;
  const line = [view.say.planStatus[status], path && [' ', code(path, 300)], ' ', ref(plan.ref), origin(plan, view)];
  const title = (): string => plan.text.trim().split('\n', 1)[0]?.replace(/^#+/, '') ?? '';
  const isInForce = status !== 'rejected' && distance <= PLAN_PROMPTS;
  const body = sizes(
    [
      [isInForce ? rank('basis') : inHistory(status === 'rejected' ? 'reply' : 'request', distance), 1000],
      [isInForce ? rank('basis', 1) : inHistory('reply', distance), 3500],
      [inHistory(isInForce ? 'longReply' : 'whole', distance), 6000],
      [inHistory('whole', distance), view.budget],
    ],
    (bytes) => bullet(line, fence(clipOutline(plainProse(plan.text, cwd), bytes))),
  );
  return [...entry(rank('state'), () => bullet([line, ' ', words(title(), 120)])), ...(plan.text ? body : [])];
}
