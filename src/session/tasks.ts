// The task list and the plan as the session left them.
import type { Plan, Task } from '../core/model/briefing.ts';
import type { TaskStatus } from '../core/model/event.ts';
import { backwards, type Conversation, entriesOf, isPrompt, liveTurns } from './transcript.ts';

interface KnownTask {
  subject: string;
  description?: string | undefined;
  status: TaskStatus;
  at: number;
}

export function openTasksOf(conversation: Conversation): Task[] {
  return tasksOf(conversation).flatMap(({ subject, description, status, at }) =>
    status === 'pending' || status === 'in_progress'
      ? [{ subject, description, status, ref: conversation.ref(at) }]
      : [],
  );
}

export function completedTasksOf(conversation: Conversation): string[] {
  return tasksOf(conversation).flatMap(({ subject, status }) => (status === 'completed' ? subject : []));
}

/** Of every task that it ever had. */
export function taskSubjectsOf(conversation: Conversation): string[] {
  const subjects = entriesOf(liveTurns(conversation), 'task', 'taskList').flatMap((entry) =>
    entry.kind === 'task' ? (entry.subject ?? []) : entry.tasks.map(({ subject }) => subject),
  );
  return [...new Set(subjects)];
}

export function planOf(conversation: Conversation): Plan | undefined {
  let promptsSince = 0;
  for (const entry of backwards(liveTurns(conversation))) {
    if (isPrompt(entry)) promptsSince++;
    if (entry.kind !== 'call' || entry.action.type !== 'plan' || entry.result?.outcome === 'failed') continue;
    const { action, result, at } = entry;
    const status = result?.outcome === 'ok' ? 'approved' : result?.outcome === 'refused' ? 'rejected' : 'pending';
    const path = action.path ?? (result && /saved to: (.{1,1000}\.md)$/m.exec(result.output())?.[1]);
    return { text: action.text, ref: conversation.ref(at), status, path, promptsSince };
  }
  return undefined;
}

/** A list replaces the one before it. A single task is updated by its id. */
function tasksOf(conversation: Conversation): KnownTask[] {
  let listed: KnownTask[] = [];
  const byId = new Map<string, KnownTask>();
  for (const entry of entriesOf(liveTurns(conversation), 'task', 'taskList')) {
    const { at } = entry;
    if (entry.kind === 'taskList') listed = entry.tasks.map((task) => ({ ...task, at }));
    else {
      const known = byId.get(entry.id);
      const { subject = known?.subject ?? `#${entry.id}`, status = known?.status ?? 'pending' } = entry;
      byId.set(entry.id, { subject, description: entry.description ?? known?.description, status, at });
    }
  }
  return [...listed, ...byId.values()];
}
