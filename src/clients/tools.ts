// What tool calls have in common, whichever client made them.

import { isObject } from '../core/io/json-lines.ts';
import type { Action, Call, Event, Lazy, Link, Result, TaskStatus } from '../core/model/event.ts';
import type { Passage } from '../core/model/session.ts';
import { briefedIds, briefedImport, withoutBriefings } from '../core/own-output.ts';
import { asText } from './fields.ts';

/** Any other tool is known by its first text argument, which is nearly always what it works on. */
export function otherAction(input: Lazy<unknown>, searches = false): Action {
  const subject = (): string => {
    const value = input();
    return (isObject(value) && Object.values(value).find((argument) => typeof argument === 'string')) || '';
  };
  const detail = (): string => {
    const value = input();
    return Object.values(isObject(value) ? value : {})
      .flatMap((argument) => (typeof argument === 'boolean' ? [] : asText(argument)))
      .join(' ');
  };
  return searches ? { type: 'other', subject, searches } : { type: 'other', subject, detail };
}

export function callPassage(label: string, input: unknown): Passage {
  const fields = Object.entries(isObject(input) ? input : {}).map(([key, value]) => {
    const text = asText(value);
    return `${key}:${text.includes('\n') ? '\n' : ' '}${text}`;
  });
  return { role: 'call', label, text: fields.join('\n') };
}

export function taskStatus(status: string | undefined): TaskStatus {
  return status === 'pending' || status === 'in_progress' || status === 'completed' ? status : 'dropped';
}

/** `call` printed the text. With none, the user pasted it. */
export function briefingLinks(text: string, at: number, call?: Call): Link[] {
  return briefedIds(text).map((id) => ({ kind: 'link', at, id, via: 'briefing', call, imported: briefedImport(text) }));
}

/** A result, and a link for each briefing in its output, which is taken out. */
export function resultWithLinks(result: Omit<Result, 'kind' | 'output'>, output: string): Event[] {
  const links = result.call.action.type === 'read' ? [] : briefingLinks(output, result.at, result.call);
  return [
    { kind: 'result', ...result, output: () => (links.length > 0 ? withoutBriefings(output) : output) },
    ...links,
  ];
}
