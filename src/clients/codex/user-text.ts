// Whose words a user message holds. The editor, the desktop app and timers all send theirs as the user.
import { parseJson } from '../../core/io/files.ts';
import { envelopeOf, leadingTag } from '../envelope.ts';
import { listOf, reader, tagged, text } from '../fields.ts';

export type Utterance =
  | { kind: 'request'; text: string; doubt?: string | undefined }
  | { kind: 'answer'; text: string; question: string | undefined }
  | { kind: 'reply'; text: string; phase: string | undefined }
  /** A `wake` is the client's, and the model must answer it. `context` is the client's too, and only informs. */
  | { kind: 'plan' | 'scheduled' | 'wake' | 'context'; text: string };

/** Who sent a message, where its record says so. */
export type Provenance = 'user' | 'timer' | 'client';

/** The doubt on a request that another thread's agent sent. */
export const DELEGATION = '<codex_delegation>';

const readAnswer = reader({ question: text, answer: text });

const wake = (body: string): Utterance[] => [{ kind: 'wake', text: body }];
const context = (body: string): Utterance[] => [{ kind: 'context', text: body }];
const scheduled = (body: string): Utterance[] => [{ kind: 'scheduled', text: tagged(body, 'instructions') || body }];
const inputIn = (body: string): string => unescaped(tagged(body, 'input')) || body;

const CONTEXT_TAGS = [
  ...['environment_context', 'user_instructions', 'recommended_plugins', 'skill', 'turn_aborted', 'user_action'],
  ...['user_shell_command', 'app-context', 'in-app-browser-context', 'ide_context', 'system_instruction'],
  // Claude Code's, in a session imported from it.
  ...['system-reminder', 'ide_opened_file', 'ide_selection', 'local-command-caveat', 'local-command-stdout'],
];
const WAKE_TAGS = [
  'subagent_notification',
  'hook_prompt',
  'codex_internal_context',
  'goal_context',
  'task-notification',
];

/** What the body of each known envelope is. */
const ENVELOPES = new Map<string, (body: string) => Utterance[]>([
  ...CONTEXT_TAGS.map((name) => [name, context] as const),
  ...WAKE_TAGS.map((name) => [name, wake] as const),
  ['heartbeat', scheduled],
  // What the user said aloud.
  ['realtime_delegation', (body) => [{ kind: 'request', text: inputIn(body) }]],
  // The agent of another thread wrote it, yet it is all that this thread was asked.
  ['codex_delegation', (body) => [{ kind: 'request', text: inputIn(body), doubt: DELEGATION }]],
  ['send_user_message_question_reply', answersIn],
]);

/** The client's texts that have no envelope. */
const OPENINGS: [RegExp, Utterance['kind'] & ('scheduled' | 'context')][] = [
  [/^Automation: .*\nAutomation ID: /, 'scheduled'],
  [/^# AGENTS\.md instructions(?: for .*)?\s+<INSTRUCTIONS>/, 'context'],
  [/^Warning: (?:The maximum number of unified exec processes|apply_patch was requested via)/, 'context'],
  [/^\[Request interrupted by user[^\]\n]*\]$/, 'context'],
];

const REQUEST_HEADING = /^## My request( for Codex)?:/gm;
/** Every section of context begins with a heading that ends in a colon. */
const CONTEXT_HEADING = /^##? (.*):\r?$/m;
const IMAGE_CAPTION = /^The next image (?:shows|is|was) .*/gm;

export function utterancesOf(message: string, provenance?: Provenance): Utterance[] {
  const said: Utterance[] = [];
  let rest = message.trim();
  for (let tag = leadingTag(rest); tag; tag = leadingTag(rest)) {
    const opened = ENVELOPES.get(tag.name)?.(tag.body) ?? [];
    if (opened.length === 0) break;
    said.push(...opened);
    rest = tag.rest;
  }
  if (!rest) return said.length > 0 ? said : [{ kind: 'request', text: '[Image]' }];
  const kind = provenance === 'timer' ? 'scheduled' : OPENINGS.find(([opening]) => opening.test(rest))?.[1];
  if (kind) return [...said, { kind, text: rest }];
  if (provenance === 'client') return [...said, ...wake(rest)];
  const doubt = provenance === 'user' ? undefined : envelopeOf(rest);
  return [...said, ...(splitAtRequest(rest) ?? [{ kind: 'request', text: rest, doubt }])];
}

export function unescaped(xml: string): string {
  return xml.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}

/** Like Codex itself, takes the last heading, since a selection may quote an earlier one. */
function splitAtRequest(message: string): Utterance[] | undefined {
  const heading = [...message.matchAll(REQUEST_HEADING)].at(-1);
  if (!heading) return undefined;
  const before = message.slice(0, heading.index).trim();
  const opening = CONTEXT_HEADING.exec(before);
  // A person might well write the newer, shorter heading in a text of their own.
  if (!heading[1] && before && opening?.index !== 0 && !leadingTag(before)) return undefined;
  const typed = message.slice(heading.index + heading[0].length).replace(IMAGE_CAPTION, '');
  const words = [...commentsIn(before), typed.trim()].filter(Boolean).join('\n\n');
  return [{ kind: 'request', text: words || `[${opening?.[1] ?? 'Image'}]` }, ...(before ? context(before) : [])];
}

/** What the user wrote on a diff or a page is sent among the context, often with no other request. */
function commentsIn(sections: string): string[] {
  return sections.split(/^(?=##? )/m).flatMap((section) => {
    const start = /^## (?:User )?Comment \d/.test(section) ? section.search(/^Comment:/m) : -1;
    if (start < 0) return [];
    const place = [/^File: (.+)/m, /^Lines?: (.+)/m].flatMap((field) => field.exec(section)?.[1] ?? []).join(':');
    const comment = section.slice(start + 'Comment:'.length).trim();
    return place ? `${place}: ${comment}` : comment;
  });
}

function answersIn(body: string): Utterance[] {
  return listOf(parseJson(body))
    .map(readAnswer)
    .flatMap(({ question, answer }) => (answer ? [{ kind: 'answer', text: answer, question }] : []));
}
