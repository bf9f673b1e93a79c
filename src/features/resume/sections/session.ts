import type { Briefing, ListedSession } from '../../../core/model/briefing.ts';
import { relativeTo } from '../../../core/paths.ts';
import { entry, type Section } from '../../../core/text/budget.ts';
import { bullet, code, heading, type Inline, joined, paragraph, quoted, words } from '../../../core/text/markdown.ts';
import { DAY_MS } from '../../../core/time.ts';
import { endingLabel } from '../../../core/words/labels.ts';
import { receivedWords } from '../../../core/words/received.ts';
import { age } from '../../../core/words/view.ts';
import { leftOutLine } from '../../export/index.ts';
import { lookupWords, missingWords, passageLine } from '../../search/index.ts';
import type { ResumeView } from '../words.ts';
import type { Scene } from './parts.ts';
import { rank } from './ranks.ts';

const CHAIN_SHOWN = 4;
const LEFT_OUT_SHOWN = 8;

export function sessionSection(briefing: Briefing, { view }: Scene): Section {
  const { shortId, title, client, cwd, branch, lastActive } = briefing.session;
  const place = [words(cwd, 300), branch && [' (', words(branch, 100), ')']];
  const label = joined([words(shortId), title && words(title, 120), client, place, age(lastActive, view)], ' · ');
  const notes = notesOn(briefing, view);
  const { preamble } = view.say;
  // No budget may hide that a match is weak.
  const warning = briefing.choice.evidence?.isWeak && ['\n', lookupWords[view.lang].weakShort];
  const forms = entry(rank('essential'), () => paragraph(preamble, warning));
  if (notes.length > 0) forms.push({ rank: rank('goal'), block: () => paragraph(preamble, '\n', notes) });
  return {
    heading: heading(1, label),
    entries: [
      forms,
      ...receivedLines(briefing, view).map((line) => entry(rank('goal'), () => bullet(line))),
      ...briefing.unfinished.map((other) => entry(rank('goal'), () => bullet(unfinishedLine(other, view)))),
    ],
  };
}

function receivedLines({ received, chain }: Briefing, view: ResumeView): Inline[] {
  const { readWith, imported, synced } = receivedWords[view.lang];
  const command = (args: string): Inline => code(view.command(args));
  const handles = new Map(view.isImported ? [] : chain.map(({ shortId, imported }) => [imported?.handle, shortId]));
  const [open, close] = view.say.parentheses;
  const lines: Inline[] = [
    received && !received.isImported && synced,
    received && changesLine(received, view),
    leftOutLine(received?.changes, view, LEFT_OUT_SHOWN),
    ...[...handles].map(
      ([handle, id]) =>
        handle && [words(id), open, imported, close, ': ', readWith, command(`show REF --session ${handle}`)],
    ),
  ];
  return lines.filter(Boolean);
}

function changesLine({ changes, changesState, options }: NonNullable<Briefing['received']>, view: ResumeView): Inline {
  if (!changes || !changesState) return false;
  const own = receivedWords[view.lang];
  const { space, stop } = view.say;
  return [
    [own.changes(changes.count), own.changesState[changesState]],
    changesState !== 'applied' && [space, own.readChanges, code(view.command(`changes ${options}`)), stop],
    changesState === 'pending' && [space, own.applyChanges, code(view.command(`changes ${options} --apply`))],
  ];
}

function unfinishedLine({ shortId, lastActive, ending, lastRequest }: ListedSession, view: ResumeView): Inline {
  const { say } = view;
  const state = joined([words(shortId), age(lastActive, view), endingLabel(ending, view)], ' · ');
  const how = code(view.command(`--session ${shortId}`));
  return [say.unfinishedElsewhere, state, ' · ', quoted(lastRequest, 240), ' ', say.briefThat, how];
}

function notesOn({ choice, unfinished, session, chain, expires, skippedLines }: Briefing, view: ResumeView): Inline[] {
  const { say } = view;
  const [open, close] = say.parentheses;
  const rivals = choice.rivals
    .filter((rival) => !unfinished.some(({ shortId }) => shortId === rival.shortId))
    .map(({ shortId, lastActive, why }) => [
      words(shortId),
      open,
      age(lastActive, view),
      say.comma,
      say.rivalWhy[why],
      close,
    ]);
  const predecessors = chain.slice(-CHAIN_SHOWN).map(({ shortId, via, ending, imported }) => {
    const state = ending?.cause === 'transcript_gone' ? say.chain.partial : ending && say.reasons[ending.reason];
    const origin = imported && [receivedWords[view.lang].imported, say.comma];
    return [words(shortId), open, origin, via === 'fork' ? say.chain.forked : (state ?? say.chain.gone), close];
  });
  const shellPath = relativeTo(session.cwd, session.lastCwd);
  return joined(
    [
      choice.evidence?.isWeak ? lookupWords[view.lang].weak : say.chosenBy[choice.by],
      missingWords(choice.evidence?.missing, view),
      chain.length > 0 && [
        say.chain.continues,
        chain.length > CHAIN_SHOWN && '… → ',
        joined(predecessors, ' → '),
        say.stop,
      ],
      expires !== undefined && say.expires(Math.floor((expires - view.now) / DAY_MS)),
      session.renamedFrom && [say.renamedFrom, code(session.renamedFrom, 200), say.stop],
      session.running && say.stillRunning,
      rivals.length > 0 && [say.rivals, joined(rivals, say.comma), say.stop],
      shellPath !== '.' && shellPath !== '' && [say.shellWasIn, code(shellPath, 200), say.stop],
      skippedLines > 0 && say.skipped(skippedLines),
      choice.evidence && passageLine(choice.evidence, view),
    ],
    say.space,
  );
}
