// What a session and its subagents did to files and to git.

import type { Effect } from '../core/model/briefing.ts';
import { endInSession } from '../session/subagents.ts';
import type { Conversation, Subagent, Transcript } from '../session/transcript.ts';
import type { TreeStep } from './files/file-tree.ts';
import { Files } from './files/files.ts';
import { type Account, type Ledger, ledgerOf } from './files/ledger.ts';

export interface OwnWork {
  conversation: Conversation;
  files: Files;
  effects: Effect[];
}

export interface Work extends OwnWork {
  ledger: Ledger;
  /** `at` is where the session's own records have the agent's end. */
  agents: Map<Subagent, OwnWork & { at: number }>;
}

export function workOf(transcript: Transcript, ledger: Ledger = ledgerOf(transcript)): Work {
  const { checkouts, accounts } = ledger;
  const own = accounts[0] as Account;
  const accountOf = new Map(accounts.map((account) => [account.conversation, account]));
  const steps: TreeStep[] = [...own.steps];
  const effects = [...own.effects];
  const agents: Work['agents'] = new Map();
  for (const subagent of transcript.agents) {
    const account = subagent.conversation && accountOf.get(subagent.conversation);
    if (!account) continue;
    const { conversation } = account;
    const at = endInSession(subagent);
    agents.set(subagent, { conversation, files: new Files(checkouts, account.steps), effects: account.effects, at });
    for (const step of account.steps.toSorted((a, b) => a.at - b.at)) steps.push({ ...step, at, bySubagent: true });
    for (const effect of account.effects) effects.push({ ...effect, at });
  }
  effects.sort((a, b) => a.at - b.at);
  return { conversation: transcript, files: new Files(checkouts, steps), effects, agents, ledger };
}
