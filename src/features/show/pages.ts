// The pages of `show`.

import type { ListedSession } from '../../core/model/briefing.ts';
import { words } from '../../core/text/markdown.ts';
import { paginate, textPages, type Verbatim } from '../../core/text/pages.ts';
import { byteLength } from '../../core/text/text.ts';
import { localTime } from '../../core/time.ts';
import { markLabel, type View } from '../../core/words/view.ts';
import type { SettledRecord } from './record.ts';
import { framed, frameOf, metaBody, outlineLine, recordParts, type ShownTurn, turnParts } from './text.ts';

/** `options` is what a later command needs to find the same transcript. */
export type Shown =
  | { kind: 'memory'; ref: string; text: string }
  | { kind: 'record'; record: SettledRecord; options: string }
  | Meta
  | Turns;

interface Meta {
  kind: 'meta';
  listing: ListedSession;
  started: number | undefined;
  options: string;
}

interface Turns {
  kind: 'outline' | 'section' | 'full';
  sessionId: string;
  cwd: string;
  /** How a later command names the transcript, and this place in it. */
  handle: string;
  target: string;
  options: string;
  turns: ShownTurn[];
}

type Pages = Iterable<string> | AsyncIterable<string>;

export async function renderShown(shown: Shown, view: View): Promise<string | Pages | Verbatim> {
  switch (shown.kind) {
    case 'memory':
      return textPages(shown.text, `show ${shown.ref}`, view);
    case 'record':
      return recordPages(shown.record, shown.options, view);
    case 'meta':
      return metaPage(shown, view);
    case 'outline':
      return outlinePages(shown, view);
    default:
      return turnPages(shown, view);
  }
}

function recordPages(record: SettledRecord, options: string, view: View): Pages {
  const again = `show ${record.ref}${options}`;
  const title = [words(record.ref), record.time !== undefined && localTime(record.time), markLabel(record, view)];
  const frame = frameOf(title, again, [view.say.deeper.turn, `${again} --view section`], view);
  return framed(frame, paginate(recordParts(record, view), frame.room));
}

function metaPage({ listing, started, options }: Meta, view: View): string {
  const title = [words(listing.shortId), listing.title && words(listing.title, Math.min(120, view.budget / 10))];
  const frame = frameOf(title, '', [view.say.deeper.outline, `show ${listing.shortId}${options} --view outline`], view);
  return frame.around(metaBody(listing, started, view), 1, true);
}

function outlinePages({ handle, target, options, turns }: Turns, view: View): Pages {
  const again = `show ${target}${options}`;
  const title = [words(handle), view.say.turnCount(turns.length)];
  const frame = frameOf(title, `${again} --view outline`, [view.say.deeper.turns, `${again} --turn N`], view);
  async function* bodies(): AsyncGenerator<string> {
    let text = '';
    for (const turn of turns) {
      const line = outlineLine(turn, await turn.time(), frame.room, view);
      if (text && byteLength(text + line) > frame.room) {
        yield text;
        text = '';
      }
      text += line;
    }
    yield text;
  }
  return framed(frame, bodies());
}

async function turnPages({ kind, cwd, handle, target, options, turns }: Turns, view: View): Promise<Pages> {
  const range = [...new Set([turns[0]?.number, turns.at(-1)?.number])].join('-');
  const time = await turns[0]?.time();
  const again = `show ${target}${options} ${kind === 'full' ? '--view full' : `--turn ${range}`}`;
  const deeper: [string, string] =
    kind === 'full'
      ? [view.say.showHow, `show REF${options}`]
      : [view.say.deeper.full, `show ${handle}${options} --view full`];
  const frame = frameOf(
    [words(handle), view.say.turn(range), time !== undefined && localTime(time)],
    again,
    deeper,
    view,
  );
  return framed(frame, paginate(turnParts(turns, cwd, view), frame.room));
}
