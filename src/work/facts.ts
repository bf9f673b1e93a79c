// All that a transcript alone says. The text in it is raw until a command returns it.

import { compileLess } from '../core/io/v8-flags.ts';
import type { Agent, AgentState, Facts } from '../core/model/briefing.ts';
import type { Session } from '../core/model/session.ts';
import { agentsOf } from '../session/agents.ts';
import { openCallsOf, subjectOf } from '../session/calls.ts';
import type { Context } from '../session/context.ts';
import { endingOf } from '../session/ending.ts';
import { labelOf } from '../session/listing.ts';
import { type ReadOptions, readTranscript } from '../session/read.ts';
import { lastRepliesOf, lastSummaryOf, openingSummaryOf, recapOf, userWordsOf } from '../session/speech.ts';
import { completedTasksOf, openTasksOf, planOf, taskSubjectsOf } from '../session/tasks.ts';
import { conversationsOf, linksOf, type Transcript } from '../session/transcript.ts';
import { checksOf } from './checks/checks.ts';
import { lastLookAtCi } from './checks/ci.ts';
import { commandsAfterEdit, threadOf } from './thread.ts';
import { type Work, workOf } from './work.ts';

/** One transcript's facts, and the work that they rest on. */
export interface Reading {
  session: Session;
  transcript: Transcript;
  facts: Facts;
  work: Work;
}

export async function readFacts(context: Context, session: Session, options?: ReadOptions): Promise<Reading> {
  compileLess();
  return readingOf(await readTranscript(context, session, options));
}

export function readingOf(transcript: Transcript): Reading {
  const work = workOf(transcript);
  return { session: transcript.session, transcript, facts: factsOf(transcript, work), work };
}

function factsOf(transcript: Transcript, work: Work): Facts {
  const { lastCwd, path, renamedFrom, gone = false } = transcript.session;
  const { files, effects } = work;
  const words = userWordsOf(transcript);
  const states = agentsOf(transcript);
  const ending = endingOf(transcript, states);
  const plan = planOf(transcript);
  const lastCommit = effects.findLast(({ kind, place }) => kind === 'commit' && !place);
  return {
    session: { ...labelOf(transcript), lastCwd, path, gone, renamedFrom },
    ending,
    requests: [...words.values()],
    thread: threadOf(transcript, words, files),
    replies: lastRepliesOf(transcript),
    recap: recapOf(transcript),
    compactSummary: lastSummaryOf(transcript),
    openCalls: openCallsOf(transcript),
    openTasks: openTasksOf(transcript),
    completedTasks: completedTasksOf(transcript),
    taskSubjects: taskSubjectsOf(transcript),
    plan: plan && ending.cause === 'plan_closed' ? { ...plan, status: 'pending' } : plan,
    earlierSource: undefined,
    ci: lastLookAtCi(transcript, files),
    background: transcript.jobs.flatMap(({ start: { type, call, outputPath }, end }) =>
      type === 'command' && !end ? { command: subjectOf(call.action), ref: transcript.ref(call.at), outputPath } : [],
    ),
    agents: agentsWithWork(transcript, states, work),
    ...checksOf(transcript, work),
    afterEdit: commandsAfterEdit(transcript, files),
    effects,
    files: { ...files.lists(), sinceCommit: files.changedSince(lastCommit?.at) },
    // A call and its result point at each other, and facts are plain data.
    links: linksOf(transcript).map(({ call, ...link }) => link),
    openingSummary: openingSummaryOf(transcript),
    chain: [],
    earlierCalls: [],
    // Last, because reading an entry's bulk can find more damage.
    skippedLines: conversationsOf(transcript).reduce((sum, { damaged }) => sum + damaged.size, 0),
  };
}

function agentsWithWork(transcript: Transcript, states: AgentState[], work: Work): Agent[] {
  return transcript.agents.flatMap((subagent, index) => {
    const [state, own] = [states[index], work.agents.get(subagent)];
    if (!state) return [];
    const { prompt, followUps, result, lastOutput, ...rest } = state;
    return {
      ...rest,
      assignment: () => ({ prompt, followUps }),
      report: () => ({ result, lastOutput }),
      changed: own?.files.changedSince() ?? [],
      effects: (state.state !== 'completed' && own?.effects) || [],
    };
  });
}
