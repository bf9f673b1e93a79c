// What a session and its subagents did to files and to git.

import { checkoutsOf, findRepository } from '../core/git/repository.ts';
import type { Effect } from '../core/model/briefing.ts';
import { happeningsIn } from '../session/outcomes.ts';
import { endInSession } from '../session/subagents.ts';
import type { Conversation, Subagent, Transcript } from '../session/transcript.ts';
import { Effects } from './commits/effects.ts';
import { Files } from './files/files.ts';
import { Checkouts } from './paths/checkouts.ts';

export interface OwnWork {
  conversation: Conversation;
  files: Files;
  effects: Effect[];
}

export interface Work extends OwnWork {
  /** `at` is where the session's own records have the agent's end. */
  agents: Map<Subagent, OwnWork & { at: number }>;
}

export function workOf(transcript: Transcript): Work {
  const { session } = transcript;
  const checkouts = new Checkouts(session, () => (session.exported ? [] : checkoutsOnDisk(session.cwd)));
  const work: Work = { ...ownWorkOf(transcript, checkouts), agents: new Map() };
  for (const agent of transcript.agents) {
    if (!agent.conversation) continue;
    const own = ownWorkOf(agent.conversation, checkouts);
    const at = endInSession(agent);
    work.agents.set(agent, { ...own, at });
    work.files.adopt(own.files, at);
    work.effects.push(...own.effects.map((effect) => ({ ...effect, at })));
  }
  work.effects.sort((a, b) => a.at - b.at);
  return work;
}

function ownWorkOf(conversation: Conversation, checkouts: Checkouts): OwnWork {
  const effects = new Effects(checkouts);
  const files = new Files(checkouts, effects, conversation.agentId && conversation.path);
  for (const happening of happeningsIn(conversation)) {
    effects.take(happening);
    files.take(happening);
  }
  return { conversation, files, effects: effects.finish(conversation.ref) };
}

function checkoutsOnDisk(directory: string): string[] {
  const repository = findRepository(directory);
  return repository ? checkoutsOf(repository) : [];
}
