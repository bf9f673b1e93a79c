// Who said a message's text. Gemini CLI files much of its own text under the user and the model.
import { tagged } from '../fields.ts';
import { holdsResults, type Message, textsIn } from './records.ts';

export interface Said {
  /** `steering` was typed while the model worked. A `nudge` is the client's, and the model is to answer it. */
  type: 'typed' | 'steering' | 'shell' | 'reply' | 'summary' | 'nudge' | 'notice' | 'context';
  text: string;
}

/** What the client has the model say to a summary. */
export const SUMMARY_REPLY = 'Got it. Thanks for the additional context!';
const MADE_UP_REPLY = /^\[(?:The previous response was interrupted[^\]]*|Tool execution completed\.)\]$/;
const HOOK_CONTEXT = /^(?:\s*<hook_context>[\s\S]*?<\/hook_context>)+/;
const CONTEXT =
  /^(?:<session_context>|This is the Gemini CLI\. We are setting up|Here is (?:a summary of changes in )?the user's editor context|User has manually exited Plan Mode\.|\[Function Response: |### \[System Note: )/;
const NUDGE = /^(?:System: (?:Potential loop detected|Please continue)|\[System: You |Background execution update:\n)/;
const STEERING = /^User (?:steering update|hints):\n<user_input>/;
/** The files that a request names with `@` follow this line. */
const ATTACHED = /\n--- Content from referenced \w+ ---[\s\S]*/;

export function saidIn(message: Message): Said | undefined {
  const text = textsIn(message.content).join('').trim();
  if (!text) return undefined;
  if (message.type === 'user') return saidAsUser(message, text);
  if (message.type !== 'gemini') return { type: 'notice', text };
  const isMadeUp = MADE_UP_REPLY.test(text) || (text === SUMMARY_REPLY && !message.model);
  return { type: isMadeUp ? 'context' : 'reply', text };
}

function saidAsUser({ content, displayContent }: Message, whole: string): Said {
  const sent = withoutAdditions(content);
  if (STEERING.test(sent)) return { type: 'steering', text: tagged(sent, 'user_input') };
  if (!sent || CONTEXT.test(sent) || holdsResults(content)) return { type: 'context', text: whole };
  if (NUDGE.test(sent)) return { type: 'nudge', text: sent };
  if (sent.startsWith('<state_snapshot>')) return { type: 'summary', text: tagged(sent, 'state_snapshot') || sent };
  if (sent.startsWith('I ran the following shell command:\n```')) return { type: 'shell', text: sent };
  // Where the client expanded what was typed, as it does a custom command, it keeps the typed text too.
  return { type: 'typed', text: withoutAdditions(displayContent) || sent };
}

function withoutAdditions(content: unknown): string {
  const parts = textsIn(content).map((part) => part.replace(HOOK_CONTEXT, ''));
  return parts.join('').replace(ATTACHED, '').trim();
}
