// The one account of what a session did to files. The briefing, drift, `recover` and `why` all ask it.
//
//   ledgerOf(transcript)         the steps that surely happened, for each conversation. Cheap: it reads no file's content.
//   new Files(…)                 files.ts: which files differ between two moments, for the briefing's lists
//   historyOf(ledger, …, path)   history.ts: one file's steps, and all else that could have written it
//   recordsOf(context, …)        records.ts: that history with its times and contents, read from the transcript
//   replay(records, copies)      replay.ts: the file's content, and each reason to doubt it
//   applyChange(content, change) changes.ts: one edit, applied to a text
import type { Effect } from '../../core/model/briefing.ts';
import type { Change, Lazy, Result } from '../../core/model/event.ts';
import type { Session } from '../../core/model/session.ts';
import type { ShellCommand } from '../../core/shell/commands.ts';
import { happeningsIn } from '../../session/outcomes.ts';
import { checkoutsOnDisk } from '../../session/project.ts';
import { type Conversation, conversationsOf, type Transcript } from '../../session/transcript.ts';
import { Effects } from '../commits/effects.ts';
import { Checkouts } from '../paths/checkouts.ts';
import { shellStepsOf } from './shell-steps.ts';
import type { FileStep } from './steps.ts';

export interface Ledger {
  transcript: Transcript;
  /** It has learnt the worktrees that the session's commands made or listed. */
  checkouts: Checkouts;
  /** The session's own first, then one for each subagent that left records. */
  accounts: Account[];
}

/** What one conversation did. Rewound turns count, since their work was not undone. */
export interface Account {
  conversation: Conversation;
  /** In the order that they happened. A call that was refused or cut off has none. */
  steps: FileStep[];
  /** Its commits, pushes and pull requests. */
  effects: Effect[];
}

export function ledgerOf(transcript: Transcript, checkouts = checkoutsFor(transcript.session)): Ledger {
  const accounts = conversationsOf(transcript).map((conversation) => accountOf(conversation, checkouts));
  return { transcript, checkouts, accounts };
}

function accountOf(conversation: Conversation, checkouts: Checkouts): Account {
  const effects = new Effects(checkouts);
  const steps: FileStep[] = [];
  for (const happening of happeningsIn(conversation)) {
    const { kind, at } = happening;
    effects.take(happening);
    if (kind === 'result') for (const step of stepsOf(happening, checkouts, effects.committers)) steps.push(step);
    else if (kind === 'changed') for (const path of happening.paths) steps.push({ type: 'changed', path, at });
    else if (kind === 'jobEnd' && effects.committers.length > 0)
      steps.push({ type: 'commit', root: checkouts.ownRoot(), all: false, created: [], deleted: [], at });
  }
  return { conversation, steps, effects: effects.finish(conversation.ref) };
}

function stepsOf(result: Result, checkouts: Checkouts, committers: ShellCommand[]): FileStep[] {
  const { at, call, outcome, created = false } = result;
  const { action } = call;
  if (action.type === 'command')
    return outcome === 'refused' ? [] : shellStepsOf(action.command, result, checkouts, committers);
  if (outcome !== 'ok') return [];
  if (action.type === 'read') return [{ type: 'read', path: action.path, at, result }];
  if (action.type !== 'edit') return [];
  const { path, change, movedFrom } = action;
  if (deletes(call.name, change)) return [{ type: 'delete', by: 'tool', path, at, result }];
  return [{ type: 'edit', by: 'tool', path, change, created, movedFrom, isVerbatim: true, at, result }];
}

/** Only a patch can delete, and asking another tool's edit would read its record from disk. */
export function deletes(tool: string, change: Lazy<Change>): boolean {
  return /patch/i.test(tool) && change().type === 'delete';
}

/** The same for a tool that gives a file its whole content. */
export function writesWhole(tool: string, change: Lazy<Change>): boolean {
  return /patch|write|create/i.test(tool) && change().type === 'write';
}

function checkoutsFor(session: Session): Checkouts {
  return new Checkouts(session, () => checkoutsOnDisk(session));
}
