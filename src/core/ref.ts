/** Names one record by its byte offset, which appending to the file never moves. */
export interface Ref {
  session: string;
  /** The end of a subagent's id, for a record in that agent's own file. */
  agent: string | undefined;
  at: number;
}

export type RefMaker = (at: number) => string;

const AGENT_KEY_LENGTH = 8;
/** Stands in the agent's place in a ref to the client's log of typed input. */
export const INPUT_LOG = 'history';

export function refMaker(shortId: string, agentId?: string): RefMaker {
  const file = agentId === undefined ? shortId : `${shortId}.${agentId.slice(-AGENT_KEY_LENGTH)}`;
  return (at) => `${file}:${at.toString(36)}`;
}

/** Takes a ref as it is copied from a briefing: with or without brackets, in any letter case or width. */
export function parseRef(text: string): Ref | undefined {
  const match = /^\[?([^\s:[\]]+?)(?:\.([\w-]+))?:([0-9a-z]{1,10})\]?$/.exec(
    text.normalize('NFKC').trim().toLowerCase(),
  );
  if (!match?.[1] || !match[3]) return undefined;
  return { session: match[1], agent: match[2], at: Number.parseInt(match[3], 36) };
}
