// Reads the texts of the items on one page. They are cleaned here, before they are cut.

import type { Agent } from '../../../core/model/briefing.ts';
import { type Action, type Call, changeIn, type Event, type JobEnd, type Result } from '../../../core/model/event.ts';
import { refMaker } from '../../../core/ref.ts';
import { clipEnd, oneLine } from '../../../core/text/text.ts';
import type { Place } from '../../../features/show/target.ts';
import { subjectOf } from '../../../session/calls.ts';
import type { Context } from '../../../session/context.ts';
import { bounded, type Room } from './bounded.ts';
import { diffOf } from './diff.ts';
import { agentLinkOf, type Chat } from './read.ts';
import type { Diff, Notice, Speech, ToolUse } from './types.ts';

const SPEECH: Room = { lines: 400, characters: 20_000 };
const TOOL: Room = { lines: 12, characters: 1500 };
const LINE_BYTES = 600;
const JOB_OUTCOMES: Record<JobEnd['status'], ToolUse['outcome']> = {
  completed: 'ok',
  failed: 'failed',
  stopped: 'stopped',
};

export interface Source {
  context: Context;
  place: Place;
  chat: Chat;
}

export async function contentOf(source: Source, event: Event): Promise<Speech | Notice | ToolUse | undefined> {
  const { context, place, chat } = source;
  const speech = async (kind: Speech['kind'], text: string, hasTime = true): Promise<Speech> => ({
    kind,
    text: bounded(context.clean(text), SPEECH),
    time: hasTime ? await context.client.timeAt(place.session, place.path, event.at) : undefined,
  });
  switch (event.kind) {
    case 'request': {
      const { text, source: how, about, isPlan } = event;
      // What a subagent is told may come from its parent.
      if (chat.subagent) return speech('assignment', text);
      return { ...(await speech('user', text)), source: how, about, isPlan };
    }
    case 'reply':
      return speech('reply', event.body().text, event.agentId === undefined);
    case 'assignment':
    case 'summary':
    case 'scheduled':
      return speech(event.kind, event.text);
    case 'apiError':
    case 'retry':
      return { kind: event.kind, text: clipEnd(context.clean(event.text), LINE_BYTES) };
    case 'interrupt':
    case 'turnLimit':
      return { kind: event.kind, text: '' };
    case 'call':
      return toolUseOf(source, event);
    default:
      return undefined;
  }
}

async function toolUseOf(source: Source, call: Call): Promise<ToolUse> {
  const { context, chat } = source;
  const { name, action, byUser = false } = call;
  const result = call.result;
  const agent = chat.facts.agents.find(({ id, callId }) => callId === call.id || id === result?.agentId);
  const diff = await editOf(source, call, result);
  const outcome = outcomeOf(chat, call, result);
  const isProse = action.type === 'agent' || action.type === 'plan';
  return {
    kind: 'call',
    name,
    type: action.type,
    subject: clipEnd(oneLine(context.clean(subjectOf(action))), LINE_BYTES),
    byUser,
    outcome,
    input: bounded(diff ? '' : context.clean(await inputOf(source, call)), isProse ? SPEECH : TOOL),
    diff,
    removesFile: changeIn(action)?.().type === 'delete',
    output: result && (await outputOf(source, result)),
    agent: agent && agentLinkOf(agent, chat),
    report: agent && (!result || result.background) ? reportOf(context, agent) : undefined,
    isRoutine: outcome === 'ok' && !byUser && isRoutine(action),
  };
}

function isRoutine(action: Action): boolean {
  if (action.type === 'housekeeping') return !action.change;
  return action.type === 'read' || (action.type === 'other' && !!action.searches);
}

function reportOf({ clean }: Context, { report, assignment, ref }: Agent): ToolUse['report'] {
  const { result, lastOutput } = report();
  const text = result ?? lastOutput;
  if (!text) return undefined;
  const resultKind = assignment().followUps.length > 0 ? 'latestResult' : 'result';
  return { kind: result ? resultKind : 'lastOutput', text: bounded(clean(text), SPEECH), ref };
}

function outcomeOf(chat: Chat, call: Call, result: Result | undefined): ToolUse['outcome'] {
  const { facts, activity } = chat;
  if (result?.background) {
    const end = call.job?.end;
    if (end) return end.isPresumed ? 'lost' : JOB_OUTCOMES[end.status];
    return activity !== 'stopped' || facts.session.running ? 'background' : 'lost';
  }
  if (result) return result.outcome;
  const open = [facts, ...facts.agents.filter(({ leftRunning }) => leftRunning)].flatMap(({ openCalls }) => openCalls);
  const isOpen = open.some(({ ref }) => ref.endsWith(`:${call.at.toString(36)}`));
  return isOpen && activity === 'running' ? 'running' : 'unanswered';
}

async function inputOf({ context, place }: Source, { action, at, name }: Call): Promise<string> {
  if (action.type === 'command') return action.command;
  if (action.type === 'agent') return action.prompt;
  if (action.type === 'plan' || action.type === 'question') return action.text;
  const record = await context.client.recordAt(place.session, place.path, at);
  const calls = record?.passages.filter(({ role }) => role === 'call') ?? [];
  // One record may hold several calls.
  const named = calls.filter(({ label }) => label === name);
  return (named.find(({ text }) => text.includes(subjectOf(action))) ?? named[0] ?? calls[0])?.text ?? '';
}

async function editOf({ context, place }: Source, call: Call, result: Result | undefined): Promise<Diff | undefined> {
  const { action, id } = call;
  const change = changeIn(action)?.();
  if (!change) return undefined;
  if (result?.outcome !== 'ok') return diffOf(change, {}, context.clean);
  const note = await context.client.fileNote(place.session, place.path, result.at, id, subjectOf(action));
  return diffOf(change, result.created ? { before: '' } : note, context.clean);
}

async function outputOf({ context, place }: Source, result: Result): Promise<ToolUse['output']> {
  const text = result.output();
  return {
    ...bounded(context.clean(text), TOOL),
    ref: refMaker(place.session.shortId, place.agent)(result.at),
    isKept: (await context.attempt(() => context.client.keptOutput(place.session, text))) !== undefined,
  };
}
