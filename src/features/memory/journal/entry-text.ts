import type { Ending, Facts } from '../../../core/model/briefing.ts';
import { bullet, heading, type Inline, joined, serialise, words } from '../../../core/text/markdown.ts';
import { clipMiddle, oneLine } from '../../../core/text/text.ts';
import { localTime } from '../../../core/time.ts';
import { effectLabel, pathList, settingOf } from '../../../core/words/labels.ts';
import type { View } from '../../../core/words/view.ts';
import { storeWords } from '../words/store.ts';

type News = Pick<Facts, 'session' | 'requests' | 'replies' | 'effects' | 'openTasks'> & {
  topic: string;
  changed: string[];
  ending: Ending | undefined;
};

const SHOWN = 6;

/** Every text is on one line, so that only a real heading can begin an entry. */
export function renderEntry(
  { session, topic, ending, requests, replies, effects, openTasks, changed }: News,
  view: View,
): string {
  const { say } = view;
  const { journal } = storeWords[view.lang];
  const label = [
    `${localTime(session.lastActive).slice(11)} ${session.shortId}`,
    words(oneLine(topic).replaceAll('·', '-'), 100) || '-',
    ending?.reason.replace('_', ' '),
  ];
  const asked = requests.length > SHOWN ? [...requests.slice(0, 1), ...requests.slice(1 - SHOWN)] : requests;
  const reply = replies.at(-1)?.text;
  const lines: Inline[] = [
    ...asked.map(({ text, mark }) => [
      journal.asked,
      mark && [say.marks[mark], ' '],
      words(clipMiddle(oneLine(text), 240)),
    ]),
    requests.length > asked.length && say.more(requests.length - asked.length),
    changed.length > 0 && [say.packet.changed, pathList(changed, 8, settingOf(session.cwd, view))],
    ...effects.slice(-SHOWN).map((effect) => effectLabel(effect, view)),
    openTasks.length > 0 && [
      journal.open,
      joined(
        openTasks.slice(0, SHOWN).map(({ subject }) => words(subject, 80)),
        '; ',
      ),
    ],
    reply && [journal.reply, words(clipMiddle(oneLine(reply), 320))],
  ];
  return [heading(2, joined(label, ' · ')), ...lines.filter(Boolean).map((line) => bullet(line))]
    .map(serialise)
    .join('');
}
