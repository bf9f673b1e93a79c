import { entry, withinBudget } from '../../core/text/budget.ts';
import {
  type Block,
  bullet,
  code,
  heading,
  type Inline,
  joined,
  paragraph,
  ref,
  words,
} from '../../core/text/markdown.ts';
import { clipMiddle } from '../../core/text/text.ts';
import { localTime } from '../../core/time.ts';
import type { View } from '../../core/words/view.ts';
import type { Stretch, Why, WhyHit } from './types.ts';
import { whyWords } from './words.ts';

/** The bytes of each quotation, in a hit's short form and in its long one. */
const BRIEF = 160;
const FULL = 1200;
const LISTED_FILES = 8;

export function renderWhy({ target, commit, text, hits, unexplained }: Why, view: View): string {
  const { say, command } = view;
  const own = whyWords[view.lang];
  const isCommit = commit?.id === target;
  const note = (rank: number, ...line: Inline[]): ReturnType<typeof entry> => entry(rank, () => bullet(line));
  const entries = [
    ...(text?.trim() ? [note(0, own.line, code(text, 300))] : []),
    ...(commit ? [note(0, own.commit, code(commit.id.slice(0, 12)), ' ', words(commit.subject, 200))] : []),
    ...hits.map((hit, index) => [
      ...entry(index - 1, () => hitBlock(hit, BRIEF, view)),
      ...entry(hits.length + index, () => hitBlock(hit, FULL, view)),
    ]),
    ...(unexplained.length > 0 ? [note(0, own.unexplained, stretches(unexplained))] : []),
  ];
  const title = heading(1, own.title, code(isCommit ? target.slice(0, 12) : target, 200));
  return withinBudget([{ heading: title, entries }], view.budget, {
    more: say.more,
    footer: (cut) =>
      paragraph(
        cut && [say.cut, say.cutHow, code('--budget BYTES'), '\n'],
        own.record,
        '\n',
        say.deeper.turn,
        code(command(`show ${hits[0]?.ref} --view section`)),
      ),
  });
}

function hitBlock(hit: WhyHit, bytes: number, { lang, say }: View): Block {
  const own = whyWords[lang];
  const isFull = bytes === FULL;
  const quote = (label: Inline, text: string | null): ReturnType<typeof bullet> | false =>
    !!text && bullet([label, ': ', words(clipMiddle(text, bytes))]);
  const speaker = hit.assignment === null ? say.agent : say.subagent;
  const when = [localTime(Date.parse(hit.time)), hit.client, own.turn(hit.turn)].join(' · ');
  const details = [
    bullet([own.roles[hit.role], hit.files.length > 0 && [': ', stretches(hit.files)]]),
    isFull && quote(own.earlierRequest, hit.earlierRequest),
    quote(joined([own.user, hit.isPlan && say.approvedPlan, hit.requestRef && ref(hit.requestRef)], ' '), hit.request),
    isFull && quote(own.assignment, hit.assignment),
    isFull && quote(own.before(speaker), hit.remark),
    isFull && quote(own.after(speaker), hit.reply),
    hit.movedBy.length > 0 && bullet([own.movedBy, joined(hit.movedBy.slice(0, LISTED_FILES).map(ref), ' ')]),
  ];
  const children = details.flatMap((list) => (list ? list.children : []));
  const lead = joined([ref(hit.ref), when, hit.rewound && say.marks.rewound], ' ');
  return bullet(lead, { type: 'list', spread: false, children });
}

function stretches(files: Stretch[]): Inline {
  const listed = files.slice(0, LISTED_FILES).map(({ path, lines }) => {
    return code(
      `${path}:${lines.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(',')}`,
      200,
    );
  });
  return joined([...listed, files.length > LISTED_FILES && `+${files.length - LISTED_FILES}`], ', ');
}
