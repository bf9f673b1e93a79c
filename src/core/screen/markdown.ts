// Our Markdown as lines for a terminal.
import { ownMarkdown } from '../text/markdown-parser.ts';
import { dressed, inlineSpans, shown, type Token, USER_MARK } from './spans.ts';
import type { Manner, Span } from './types.ts';
import { textOf, widthOf, wrap } from './wrap.ts';

const INDENT = '  ';
const DIFF_STYLES: Record<string, Span['style']> = { '+': 'good', '-': 'bad' };
const GUTTER: Span = { text: '│ ', style: 'faint' };

/** `lead` stands before the first line, and `hang`, by default blanks of the same width, before the others. */
export function hanging(lead: Span[], spans: Span[], columns: number, hang?: Span[]): Span[][] {
  const width = widthOf(textOf(lead));
  const rest = hang ?? [{ text: ' '.repeat(width) }];
  return wrap(spans, Math.max(2, columns - width)).map((line, index) => [...(index === 0 ? lead : rest), ...line]);
}

export function markdownLines(source: string, manner: Manner, fencesAreCommands = false): Span[][] {
  const { columns, agentLabels, userLabel } = manner;
  const tokens = ownMarkdown.parse(source, {});
  const blocks: Span[][][] = [];
  let depth = 0;
  let isAgents = false;
  for (const [index, token] of tokens.entries()) {
    if (token.type.startsWith('list_item_')) depth += token.nesting;
    const opener = tokens[index - 1];
    const indent = INDENT.repeat(depth);
    // A blank line stands before a heading, and before a paragraph that is neither in a bullet nor under a heading.
    const isApart = token.type === 'heading_open' || (token.type === 'paragraph_open' && depth === 0);
    if (isApart && opener && !(opener.type === 'heading_close' && token.type === 'paragraph_open')) blocks.push([[]]);
    if (token.type === 'fence' && fencesAreCommands)
      blocks.push([[{ text: shown(token.content.trimEnd()), style: 'command' }]]);
    else if (token.type === 'fence') blocks.push(fenceLines(token, indent, columns, isAgents));
    else if (token.type === 'inline') {
      isAgents = agentLabels.some((label) => token.content.startsWith(label));
      const spans = inlineSpans(token, isAgents, userLabel);
      if (opener?.type === 'heading_open') blocks.push(wrap(headingSpans(spans, opener.tag), columns));
      else if (tokens[index - 2]?.type === 'list_item_open') blocks.push(hanging(markOf(spans, depth), spans, columns));
      else blocks.push(hanging([{ text: indent }], spans, columns));
    }
  }
  return blocks.flat();
}

function headingSpans(spans: Span[], tag: string): Span[] {
  const style = tag === 'h2' ? 'heading' : 'title';
  return textOf(spans)
    .split(/( · )/)
    .map((text, index) => ({ text, style, whole: index % 2 === 0 ? 'ifItFits' : undefined }));
}

function markOf([first]: Span[], depth: number): Span[] {
  const mark: Span = first?.style === 'user' ? { text: USER_MARK, style: 'user' } : { text: '•', style: 'faint' };
  return [{ text: INDENT.repeat(depth - 1) }, mark, { text: ' ' }];
}

/** Every line has the gutter, so that none can pass for one of ours. */
function fenceLines({ content, info }: Token, indent: string, columns: number, isAgents: boolean): Span[][] {
  const lead = [{ text: indent }, GUTTER];
  let isCode = !isAgents;
  return shown(content.replace(/\n$/, ''))
    .split('\n')
    .flatMap((line) => {
      if (isAgents && /^ *```[\w+-]*$/.test(line)) {
        isCode = !isCode;
        return [];
      }
      const [opening = ''] = /^ {0,12}(?:[-*] |\d{1,2}\. )?/.exec(line) ?? [];
      const text = line.slice(opening.length);
      const style = info === 'diff' ? DIFF_STYLES[line.charAt(0)] : isAgents && isCode ? 'code' : undefined;
      const spans: Span[] = isCode ? [{ text, style }] : dressed(text);
      return hanging([...lead, { text: opening, style }], spans, columns, [
        ...lead,
        { text: ' '.repeat(opening.length) },
      ]);
    });
}
