import { diffArrays } from 'diff';
import { html } from 'hono/html';
import type { Html } from './layout.ts';

const MAX_EDITS = 2000;
const CONTEXT_LINES = 2;

interface Side {
  title: string;
  text: string;
}

interface Row {
  isSame: boolean;
  left: string[];
  right: string[];
}

/** Two texts in two columns: where they differ, and a little of what they share around that. */
export function sideBySide(left: Side, right: Side): Html {
  const cell = (lines: string[]): Html => html`<td>${lines.join('\n')}</td>`;
  const rows = rowsOf(left.text.trimEnd().split('\n'), right.text.trimEnd().split('\n')).map(
    (row) => html`<tr class="${row.isSame ? 'same' : 'differs'}">${cell(row.left)}${cell(row.right)}</tr>`,
  );
  return html`<table class="sides"><thead><tr><th scope="col">${left.title}</th><th scope="col">${right.title}</th></tr></thead><tbody>${rows}</tbody></table>`;
}

function rowsOf(left: string[], right: string[]): Row[] {
  const parts = diffArrays(left, right, { maxEditLength: MAX_EDITS });
  if (!parts) return [{ isSame: false, left, right }];
  const rows: Row[] = [];
  for (const { added, removed, value } of parts) {
    const last = rows.at(-1);
    if (!added && !removed) rows.push({ isSame: true, left: shortened(value), right: shortened(value) });
    else if (added && last?.isSame === false) last.right = value;
    else rows.push({ isSame: false, left: removed ? value : [], right: added ? value : [] });
  }
  return rows;
}

function shortened(lines: string[]): string[] {
  if (lines.length <= 2 * CONTEXT_LINES + 1) return lines;
  return [...lines.slice(0, CONTEXT_LINES), '⋯', ...lines.slice(-CONTEXT_LINES)];
}
