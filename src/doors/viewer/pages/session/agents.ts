// The subagents of a conversation: how many ended how, and which to retry.
import { html } from 'hono/html';
import { clipEnd } from '../../../../core/text/text.ts';
import type { Timeline } from '../../conversation/command.ts';
import type { AgentLink } from '../../conversation/types.ts';
import { type Html, href, type Scene } from '../../layout.ts';
import { plainLine } from '../../markdown.ts';
import { type SessionWords, sessionWords } from '../../words/session.ts';
import { agentBadge, agentHref } from './entry.ts';

const NAME_BYTES = 160;

export function agentName(description: string): string {
  return clipEnd(plainLine(description), NAME_BYTES);
}

export function agentsCard({ agents, subagent, address, page }: Timeline, { context, query }: Scene): Html | false {
  const { say, lang } = context.view;
  const words = sessionWords[lang];
  const family = subagent && !subagent.id ? [] : descendantsOf(agents, subagent?.id);
  if (family.length === 0) return false;
  const tally = Object.entries(words.agentStates).map(([state, name]) => {
    const { length } = family.filter((agent) => agent.state === state);
    return length > 0 && html` <span class="badge ${state}">${name} ${length}</span>`;
  });
  const toRetry = family.filter(({ needsRetry }) => needsRetry);
  const isFiltered = query.agents === 'retry' && toRetry.length > 0;
  const choice = (value: string, label: string, isCurrent: boolean): Html =>
    html`<a href="${href('/session', { id: address, page, agents: value })}" ${isCurrent && html`aria-current="true"`}>${label}</a>`;
  const filter = html`<nav class="choices">${choice('all', words.allAgents(family.length), !isFiltered)}${choice('retry', words.toRetry(toRetry.length), isFiltered)}</nav>`;
  const list = isFiltered
    ? html`<ul>${toRetry.map((agent) => html`<li>${agentLine(agent, words)}</li>`)}</ul>`
    : agentTree(family, subagent?.id, words);
  return html`<details class="card agents" ${query.agents && 'open'}><summary><b>${say.headings.agents}</b>${tally}</summary>${toRetry.length > 0 && filter}${list}</details>`;
}

function descendantsOf(agents: AgentLink[], parentId: string | undefined): AgentLink[] {
  const rest = agents.filter(({ parent }) => parent !== parentId);
  return agents
    .filter(({ parent }) => parent === parentId)
    .flatMap((agent) => [agent, ...descendantsOf(rest, agent.id)]);
}

function agentTree(agents: AgentLink[], parentId: string | undefined, words: SessionWords): Html | false {
  const rest = agents.filter(({ parent }) => parent !== parentId);
  const items = agents
    .filter(({ parent }) => parent === parentId)
    .map((agent) => html`<li>${agentLine(agent, words)}${agentTree(rest, agent.id, words)}</li>`);
  return items.length > 0 && html`<ul>${items}</ul>`;
}

function agentLine({ description, type, state, address }: AgentLink, words: SessionWords): Html {
  const name = agentName(description);
  return html`${address ? html`<a href="${agentHref(address)}">${name}</a>` : name} <span class="faint">${type}</span> ${agentBadge(state, words)}`;
}
