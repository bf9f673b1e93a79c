import type { Handoff } from '../../core/model/memory.ts';
import { clipEnd, oneLine } from '../../core/text/text.ts';
import type { View } from '../../core/words/view.ts';
import { age } from '../../core/words/view.ts';
import { storeWords } from './words/store.ts';

export function handoffLabel({ written, delivered, branch, worktree, isForOther }: Handoff, view: View): string {
  const memory = storeWords[view.lang];
  const place = [branch, isForOther && worktree].flatMap((name) => (name ? clipEnd(oneLine(name), 120) : []));
  const label = isForOther ? memory.otherHandoff : memory.handoff;
  return label(age(written, view), delivered, place.join(', '));
}
