import type { ClientName } from './session.ts';

/** A moment at which the client asks tsuzuki for context. */
export interface HookCall {
  client: ClientName;
  /** The client's own name for it. */
  event: string;
  moment: 'startup' | 'compaction' | 'prompt' | 'turnEnd' | 'sessionEnd' | 'other';
  sessionId: string | undefined;
  transcript: string | undefined;
  cwd: string | undefined;
}

export interface HookAnswer {
  /** What the model is told. */
  context: string;
  /** One line that the person sees. */
  notice?: string | undefined;
}

export interface HookRecord {
  event: string;
  ran: number | undefined;
  failed: { time: number; message: string } | undefined;
}
