import { DEFAULTS, LARGEST_BRIEFING } from '../../core/config/types.ts';
import type { Facts } from '../../core/model/briefing.ts';
import { byteLength } from '../../core/text/text.ts';
import { typedBytes } from './sections/requests.ts';
import { cutOffChange } from './sections/stopped.ts';

/** For the ending, the state and the latest steps. */
const FRAME_BYTES = 5000;
/** A message's label and ref. */
const LABEL_BYTES = 30;

/** Room for what was said, within the usual budget and the largest. */
export function budgetFor(facts: Facts): number {
  let bytes = FRAME_BYTES;
  for (const size of sizesSaid(facts)) {
    bytes += size + LABEL_BYTES;
    if (bytes >= LARGEST_BRIEFING) return LARGEST_BRIEFING;
  }
  return Math.max(DEFAULTS.budget, bytes);
}

function* sizesSaid({ requests, plan, compactSummary, openCalls, thread }: Facts): Generator<number> {
  for (const { text } of requests) yield typedBytes(text);
  if (plan) yield byteLength(plan.text);
  if (compactSummary?.isOpening) yield byteLength(compactSummary.text);
  for (const call of openCalls) yield byteLength(cutOffChange(call));
  // The newest are read first, since they will be shown anyway.
  for (const turn of thread.toReversed())
    for (const moment of turn.moments().toReversed()) if (moment.type === 'remark') yield byteLength(moment.text());
}
