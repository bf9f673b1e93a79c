// One message, call or notice of a conversation.

import { html } from 'hono/html';
import type { Finder } from '../../../../core/matching/finder.ts';
import { baseName, relativeTo } from '../../../../core/paths.ts';
import { localTime } from '../../../../core/time.ts';
import type { View } from '../../../../core/words/view.ts';
import type { AgentLink, Entry, Notice, Speech, ToolUse } from '../../conversation/types.ts';
import { type Html, href, refHref } from '../../layout.ts';
import { marked, markedExcerpt } from '../../marks.ts';
import type { SessionWords } from '../../words/session.ts';
import { codeBlock, diffBlock, diffCounts, proseBlock } from './blocks.ts';

/** A message of more lines or characters than this is folded. */
const LONG = { lines: 40, characters: 4000 };
const INPUT_LANGUAGES: Partial<Record<ToolUse['type'], string>> = { command: 'bash', edit: 'diff' };

export interface Setting {
  words: SessionWords;
  view: View;
  cwd: string;
  /** What was searched for, and the texts of the record in which it was found. */
  search: { find: Finder; texts: string[] } | undefined;
}

/** An entry's texts, with the search's words marked if it is the target. */
interface Body {
  blocks: Html[];
  /** A match that the blocks do not show. */
  excerpt: Html | false;
  /** Goes on the entry itself unless a mark has it. */
  anchor: Html | false;
}

/** Routine calls in a row fold into one line. */
export function entriesHtml(entries: Entry[], setting: Setting): Html[] {
  const runs: [Entry, ...Entry[]][] = [];
  for (const entry of entries) {
    const run = runs.at(-1);
    if (run && isRoutine(run[0]) && isRoutine(entry) && !entry.opensTurn) run.push(entry);
    else runs.push([entry]);
  }
  return runs.map((run) => {
    const { key, turn, opensTurn, mark } = run[0];
    const divider = opensTurn && html`<h2 class="turn" id="turn-${turn}">${setting.view.say.turn(turn)}</h2>`;
    const each = run.map(
      (entry) => html`<div class="${entry.isTarget && 'target'}">${contentHtml(entry, setting)}</div>`,
    );
    return html`<div class="entry ${mark}" data-key="${key}" data-turn="${turn}">${divider}${run.length > 1 ? runHtml(run.filter(isRoutine), each) : each}</div>`;
  });
}

function isRoutine(entry: Entry): entry is Entry & ToolUse {
  return entry.kind === 'call' && entry.isRoutine;
}

function runHtml(calls: (Entry & ToolUse)[], drawn: Html[]): Html {
  const counts = new Map<string, number>();
  for (const { name } of calls) counts.set(name, (counts.get(name) ?? 0) + 1);
  const names = [...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name));
  const files = new Set(calls.filter(({ type }) => type === 'read').map(({ subject }) => baseName(subject)));
  return html`<details class="run" ${calls.some(({ isTarget }) => isTarget) && 'open'}><summary><b>${names.join(', ')}</b><span class="subject">${[...files].join(', ')}</span></summary>${drawn}</details>`;
}

export function agentHref(address: string): string {
  return address.includes(':') ? refHref(address) : href('/session', { id: address });
}

export function agentBadge(state: AgentLink['state'], words: SessionWords): Html {
  return html`<span class="badge ${state}">${words.agentStates[state]}</span>`;
}

function contentHtml(entry: Entry, setting: Setting): Html {
  switch (entry.kind) {
    case 'call':
      return callHtml(entry, setting);
    case 'apiError':
    case 'retry':
    case 'interrupt':
    case 'turnLimit':
      return noticeHtml(entry, setting);
    default:
      return speechHtml(entry, setting);
  }
}

function bodyOf({ isTarget }: Entry, blocks: Html[], { search, words }: Setting): Body {
  const unmarked = { blocks, excerpt: false, anchor: isTarget && html`id="target"` } as const;
  if (!isTarget || !search) return unmarked;
  for (const [index, block] of blocks.entries()) {
    const withMarks = marked(block, search.find);
    if (withMarks) return { blocks: blocks.with(index, withMarks), excerpt: false, anchor: false };
  }
  const found = search.texts.map((text) => markedExcerpt(text, search.find)).find(Boolean);
  if (!found) return unmarked;
  return { blocks, excerpt: html`<p class="faint">${words.hiddenMatch}</p><pre>${found}</pre>`, anchor: false };
}

function speechHtml(entry: Entry & Speech, setting: Setting): Html {
  const { kind, ref, text, time, source, about, mark, isTarget } = entry;
  const { words } = setting;
  const { blocks, excerpt, anchor } = bodyOf(entry, [proseBlock(text, words)], setting);
  const whole = text.isCut && html`<p class="links">${recordLink(ref, words.wholeRecord)}</p>`;
  const when = html`<a class="when" href="${href('/record', { ref })}" title="${words.wholeRecord}">${time === undefined ? ref : localTime(time)}</a>`;
  if (kind === 'summary') {
    return html`<details class="compaction" ${anchor} ${isTarget && 'open'}><summary>${words.speakers.summary} ${markBadge(entry, words)}</summary>${when}${blocks}${whole}${excerpt}</details>`;
  }
  const who = mark === 'doubtful' ? words.unknownSender : words.speakers[kind];
  const how = entry.isPlan ? setting.view.say.approvedPlan : source && words.sources[source];
  const isLong = text.head.length > LONG.characters || text.head.split('\n').length > LONG.lines;
  const unfold = html`<details class="unfold" ${isTarget && 'open'}><summary><span>${words.showAll}</span><span>${words.showLess}</span></summary></details>`;
  return html`<article class="message ${kind}" ${anchor}><div class="byline"><b>${who}</b>${how && html`<span>${how} ${about}</span>`}${markBadge(entry, words)}${when}</div>${blocks}${isLong && unfold}${whole}${excerpt}</article>`;
}

function noticeHtml(entry: Entry & Notice, setting: Setting): Html {
  const { kind, text } = entry;
  const { blocks, excerpt, anchor } = bodyOf(entry, [html`${text}`], setting);
  return html`<div class="event ${kind}" ${anchor}><b>${setting.words.notices[kind]}</b> ${blocks}${excerpt}</div>`;
}

function callHtml(entry: Entry & ToolUse, setting: Setting): Html {
  const { name, type, subject, byUser, output, agent, report, ref, isTarget } = entry;
  const { words, cwd } = setting;
  const { blocks, excerpt, anchor } = bodyOf(entry, [inputBlock(entry, words), outputBlock(entry, words)], setting);
  const isOpen = isTarget || byUser || type === 'plan';
  const cutRef = report ? report.text.isCut && report.ref : (output?.isCut || output?.isKept) && output.ref;
  const wholeOutput = cutRef && recordLink(cutRef, words.wholeOutput);
  const label = report ? words.reports[report.kind] : output && (output.head ? words.output : words.noOutput);
  const toAgent = agent?.address && html`<a class="to-agent" href="${agentHref(agent.address)}">${words.openAgent}</a>`;
  return html`<details class="call ${byUser && 'own'}" ${anchor} ${isOpen && 'open'}><summary><b>${byUser ? words.userRan : name}</b><span class="subject">${byUser && '! '}${type === 'command' ? subject : relativeTo(cwd, subject)}</span>${effectOf(entry, words)}${outcomeBadge(entry, words)}</summary>
<div class="call-body">${blocks[0]}${label && html`<p class="faint">${label}</p>`}${blocks[1]}${excerpt}<p class="links">${wholeOutput}${recordLink(ref, words.wholeRecord)}</p></div></details>${toAgent}`;
}

/** A change that was not made has no lines to count. */
function effectOf({ outcome, diff, removesFile }: ToolUse, words: SessionWords): Html | false {
  if (outcome !== 'ok') return false;
  return html`${diff && (diff.isSample ? html`<span class="faint">${words.replacedAll}</span>` : diffCounts(diff))}${removesFile && html`<span class="minus">${words.fileRemoved}</span>`}`;
}

function outcomeBadge({ outcome, type, agent }: ToolUse, words: SessionWords): Html | false {
  if (agent && !['failed', 'refused', 'stopped'].includes(outcome)) return agentBadge(agent.state, words);
  // Claude Code 2.1.200 records Esc during a long call just as it does a refusal.
  const isUnsure = outcome === 'refused' && ['command', 'agent', 'other'].includes(type);
  const label = isUnsure ? words.refusedOrStopped : words.outcomes[outcome];
  return outcome !== 'ok' && html`<span class="badge ${outcome}">${label}</span>`;
}

function inputBlock({ type, input, diff }: ToolUse, words: SessionWords): Html {
  if (diff) return diffBlock(diff, words);
  if (!input.head) return html``;
  if (type === 'agent' || type === 'plan') return proseBlock(input, words);
  return codeBlock(input, words, INPUT_LANGUAGES[type]);
}

function outputBlock({ report, output }: ToolUse, words: SessionWords): Html {
  if (report) return proseBlock(report.text, words);
  return output?.head ? codeBlock(output, words) : html``;
}

function markBadge({ mark }: Entry, words: SessionWords): Html | false {
  return mark !== undefined && html`<span class="badge">${words.marks[mark]}</span>`;
}

function recordLink(ref: string, label: string): Html {
  return html`<a href="${href('/record', { ref })}">${label}</a>`;
}
