import type { Briefing, Choice, ListedSession } from '../../../core/model/briefing.ts';
import { relativeTo } from '../../../core/paths.ts';
import { entry, type Section } from '../../../core/text/budget.ts';
import {
  bullet,
  code,
  heading,
  type Inline,
  joined,
  paragraph,
  quoted,
  strong,
  words,
} from '../../../core/text/markdown.ts';
import { DAY_MS } from '../../../core/time.ts';
import { endingLabel, shortEnding } from '../../../core/words/labels.ts';
import { receivedWords } from '../../../core/words/received.ts';
import { age } from '../../../core/words/view.ts';
import { shellWord } from '../../../session/context.ts';
import { leftOutLine } from '../../export/index.ts';
import { lookupWords, missingWords, passageLine } from '../../search/index.ts';
import { choiceWords } from '../choice-words.ts';
import type { ResumeView } from '../words.ts';
import { rank } from './ranks.ts';

const CHAIN_SHOWN = 4;
const UNANSWERED_SHOWN = 6;
const UNANSWERED_BYTES = 2000;
const LEFT_OUT_SHOWN = 8;

export function sessionSection(briefing: Briefing, view: ResumeView): Section {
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
      ...unansweredEntries(briefing, view),
      ...leftLines(briefing, view).map((line) => entry(rank('goal'), () => bullet(line))),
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

/** The user's last words on this work may be in these, so they shrink but are never left out. */
function unansweredEntries({ choice }: Briefing, view: ResumeView): Section['entries'] {
  const own = choiceWords[view.lang];
  const messages = (choice.unanswered ?? []).flatMap((session) =>
    session.said.toReversed().map((said) => ({ session, said })),
  );
  // A wish to continue is often typed several times over.
  const distinct = messages.filter(
    ({ said }, index) => messages.findIndex((one) => one.said.text === said.text) === index,
  );
  const shown = distinct.slice(0, UNANSWERED_SHOWN).reverse();
  const entries = shown.map(({ session, said }, index) => {
    const speaker = said.mark === 'doubtful' || said.imported ? own.doubtful : strong(own.userSaid);
    const line = (bytes: number): Inline => [
      own.unanswered,
      stateOf(session, view),
      ' · ',
      speaker,
      ' ',
      words(`[${said.ref}]`),
      ' ',
      quoted(said.text, bytes),
    ];
    const forms = entry(rank(index === shown.length - 1 ? 'essential' : 'goal'), () => bullet(line(160)));
    forms.push({ rank: rank('goal'), block: () => bullet(line(UNANSWERED_BYTES)) });
    return forms;
  });
  const more = distinct.length - shown.length;
  if (more > 0)
    entries.push(entry(rank('goal'), () => bullet([own.moreUnanswered(more), code(view.command('--list'))])));
  return entries;
}

function leftLines({ choice, unfinished, ending, chain }: Briefing, view: ResumeView): Inline[] {
  const { say } = view;
  const { alsoUnfinished } = choiceWords[view.lang];
  const line = (lead: string, session: ListedSession, why?: string): Inline => [
    [lead, joined([stateOf(session, view), why, quoted(session.lastRequest, 240)], ' · ')],
    [' ', say.briefThat, code(view.command(`--session ${session.shortId}`))],
  ];
  const named = new Set([...unfinished, ...chain].map(({ shortId }) => shortId));
  return [
    ...unfinished.map((one) => line(ending.reason === 'completed' ? say.unfinishedElsewhere : alsoUnfinished, one)),
    ...choice.rivals.flatMap(({ left, why }) =>
      left && !named.has(left.shortId)
        ? [line(alsoUnfinished, left, why === 'other_checkout' ? say.rivalWhy[why] : undefined)]
        : [],
    ),
  ];
}

function stateOf({ shortId, lastActive, ending }: ListedSession, view: ResumeView): Inline {
  return joined([words(shortId), age(lastActive, view), endingLabel(ending, view)], ' · ');
}

function reasonFor({ by, evidence, unanswered, rivals }: Choice, view: ResumeView): string {
  if (evidence?.isWeak) return lookupWords[view.lang].weak;
  if (unanswered?.length) return choiceWords[view.lang].latestWork;
  return rivals.some(({ why }) => why === 'other_checkout') ? choiceWords[view.lang].latestHere : view.say.chosenBy[by];
}

function notesOn(briefing: Briefing, view: ResumeView): Inline[] {
  const { choice, unfinished, session, chain, expires, skippedLines, continuedIn } = briefing;
  const { say } = view;
  const [open, close] = say.parentheses;
  const rivals = choice.rivals
    .filter((rival) => !rival.left && !unfinished.some(({ shortId }) => shortId === rival.shortId))
    .map(({ shortId, lastActive, why }) => [
      words(shortId),
      open,
      age(lastActive, view),
      say.comma,
      say.rivalWhy[why],
      close,
    ]);
  const predecessors = chain.slice(-CHAIN_SHOWN).map(({ shortId, via, ending, imported }) => {
    const state = ending?.cause === 'transcript_gone' ? say.chain.partial : ending && shortEnding(ending, view);
    const origin = imported && [receivedWords[view.lang].imported, say.comma];
    return [words(shortId), open, origin, via === 'fork' ? say.chain.forked : (state ?? say.chain.gone), close];
  });
  const shellPath = relativeTo(session.cwd, session.lastCwd);
  return joined(
    [
      reasonFor(choice, view),
      continuedIn && [
        choiceWords[view.lang].continuedIn,
        code(view.command(`--session ${shellWord(continuedIn)}`)),
        say.stop,
      ],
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
