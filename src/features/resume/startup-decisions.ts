import type { Decision } from '../../core/model/memory.ts';
import { bullet, code, paragraph, quotingBullet, serialise, words } from '../../core/text/markdown.ts';
import { byteLength } from '../../core/text/text.ts';
import type { View } from '../../core/words/view.ts';
import { noticeWords } from './hook-words.ts';

const HEADING_BYTES = 400;

/**
 * The decisions in at most `room` bytes, or nothing if not one fits. Every heading is given room before any body,
 * the confirmed before the proposed and the newer first. A body is whole or absent, since half a rule can mislead.
 */
export function renderDecisions(decisions: Decision[], room: number, { lang }: View): string {
  const continuity = noticeWords[lang];
  const groups = (['confirmed', 'proposed'] as const)
    .map((status) => ({
      lead: serialise(paragraph(continuity[status])),
      members: decisions.filter((decision) => decision.status === status),
    }))
    .filter(({ members }) => members.length > 0);
  const ranked = groups.flatMap(({ members }) => members.toReversed());
  const rest = (unnamed: number): string =>
    `\n${serialise(paragraph(continuity.restOfDecisions(unnamed), code('memory read decisions')))}`;
  const item = ({ heading, text, status }: Decision, isWhole: boolean): string => {
    const title = [
      status === 'proposed' && continuity.proposedMark,
      words(heading, isWhole ? Infinity : HEADING_BYTES),
    ];
    return serialise(isWhole && text ? quotingBullet([title, ':'], text) : bullet(title));
  };

  const fill = (bytes: number): { items: Map<Decision, string>; isAll: boolean } => {
    const items = new Map<Decision, string>();
    let left = bytes;
    const add = (decision: Decision, text: string, lead = ''): boolean => {
      const cost = byteLength(lead + text) - byteLength(items.get(decision) ?? '');
      if (cost > left) return false;
      left -= cost;
      items.set(decision, text);
      return true;
    };
    const isNamed = groups.every(({ lead, members }) =>
      members
        .toReversed()
        .every((decision, index) => add(decision, item(decision, false), index === 0 ? `\n${lead}` : '')),
    );
    const whole = isNamed ? ranked.filter((each) => byteLength(each.text) <= left && add(each, item(each, true))) : [];
    return { items, isAll: whole.length === ranked.length };
  };

  const uncut = fill(room);
  const { items } = uncut.isAll ? uncut : fill(room - Math.max(byteLength(rest(0)), byteLength(rest(ranked.length))));
  if (items.size === 0) return '';
  const lists = groups.flatMap(({ lead, members }) => {
    const list = members.map((decision) => items.get(decision) ?? '').join('');
    return list ? [lead + list] : [];
  });
  return lists.join('\n') + (uncut.isAll ? '' : rest(ranked.length - items.size));
}
