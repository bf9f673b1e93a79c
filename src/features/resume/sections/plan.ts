import type { Plan } from '../../../core/model/briefing.ts';
import { once } from '../../../core/once.ts';
import type { Entry } from '../../../core/text/budget.ts';
import { plainProse } from '../../../core/text/clip.ts';
import { bullet, code, fence, ref, words } from '../../../core/text/markdown.ts';
import { byOutline, passage, proseFirst } from '../../../core/text/passage.ts';
import { origin, type Scene } from './parts.ts';
import { inHistory, rank } from './ranks.ts';
import { PLAN_PROMPTS } from './requests.ts';

export function planEntry(plan: Plan, { view, cwd, pageBytes }: Scene): Entry {
  const { status, path, promptsSince: distance } = plan;
  const line = [view.say.planStatus[status], path && [' ', code(path, 300)], ' ', ref(plan.ref), origin(plan, view)];
  const title = (): string => plan.text.trim().split('\n', 1)[0]?.replace(/^#+/, '') ?? '';
  const isInForce = status !== 'rejected' && distance <= PLAN_PROMPTS;
  return passage(
    [
      [rank('state'), 0],
      isInForce && [rank('rules'), 1500],
      isInForce && [rank('next', 1), Infinity],
      [inHistory(status === 'rejected' ? 'reply' : 'request', distance), 1000],
      [inHistory('longReply', distance), Infinity],
    ],
    {
      text: once(() => plainProse(plan.text, cwd)),
      order: proseFirst(byOutline),
      pageBytes,
      block: (shown) => (shown ? bullet(line, fence(shown)) : bullet([line, ' ', words(title(), 120)])),
    },
  );
}
