// Builds mdast nodes and serialises them. Transcript text enters only as text, code or fence nodes,
// so it cannot leave its place.
import type {
  BlockContent,
  Code,
  Heading,
  InlineCode,
  List,
  Node,
  Paragraph,
  PhrasingContent,
  Root,
  Text,
} from 'mdast';
import { defaultHandlers, type Handle, type Options, toMarkdown } from 'mdast-util-to-markdown';
import { clipEnd, joinLines, oneLine } from './text.ts';

interface RefNode extends Node {
  type: 'ref';
  value: string;
}

declare module 'mdast' {
  interface PhrasingContentMap {
    ref: RefNode;
  }
  interface RootContentMap {
    ref: RefNode;
  }
}

/** A root stands for a few blocks in a row. */
export type Block = BlockContent | Root;
export type Inline = string | PhrasingContent | Inline[] | false | null | undefined;

const MAY_NEED_ESCAPING = /[\\`*_[\]<&!#\r\n]|^\(/;

// The library tries some forty patterns on every text. Most of ours hold no character that any of them needs.
const plainOrEscaped: Handle = (node: Text, parent, state, info) => {
  const { value } = node;
  const startsBadly = info.before.endsWith('\n') && /^[\s\d+=>~-]/.test(value);
  const endsBadly = info.after.startsWith('\n') && /\s$/.test(value);
  return startsBadly || endsBadly || MAY_NEED_ESCAPING.test(value)
    ? defaultHandlers.text(node, parent, state, info)
    : value;
};

const plainOrPadded: Handle = (node: InlineCode, parent, state) =>
  /[`\r\n]|^ /.test(node.value) ? defaultHandlers.inlineCode(node, parent, state) : `\`${node.value}\``;

const OPTIONS: Options = {
  bullet: '-',
  fences: true,
  handlers: { ref: (node: RefNode) => `[${node.value}]`, text: plainOrEscaped, inlineCode: plainOrPadded },
};
/** Characters that Markdown would have to escape. Text with any goes in a code span, where it stays verbatim. */
const MARKUP = /[\\`*_[<&]/;

export function serialise(block: Block): string {
  return toMarkdown(block, OPTIONS);
}

function phrasing(parts: Inline[]): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  const add = (part: Inline): void => {
    const last = nodes.at(-1);
    if (!part) return;
    if (Array.isArray(part)) part.forEach(add);
    else if (typeof part !== 'string') nodes.push(part);
    else if (last?.type === 'text') last.value += part;
    else nodes.push({ type: 'text', value: part });
  };
  add(parts);
  return nodes;
}

export function heading(depth: Heading['depth'], ...parts: Inline[]): Heading {
  return { type: 'heading', depth, children: phrasing(parts) };
}

export function paragraph(...parts: Inline[]): Paragraph {
  return { type: 'paragraph', children: phrasing(parts) };
}

export function fence(value: string, lang?: string): Code {
  return { type: 'code', value, lang };
}

/** One bullet, with blocks below its line. */
export function bullet(line: Inline, ...below: (BlockContent | false | undefined | '')[]): List {
  const children = [paragraph(line), ...below.filter((block) => !!block)];
  return { type: 'list', spread: false, children: [{ type: 'listItem', spread: false, children }] };
}

/** Bullets in a row below another. As lists of their own, they would get `-` and `*` by turns. */
export function oneList(bullets: List[]): List {
  return { type: 'list', spread: false, children: bullets.flatMap(({ children }) => children) };
}

/** A bullet that quotes `text`: on its line if it is one line, else in a fence below. */
export function quotingBullet(lead: Inline, text: string): List {
  return text.includes('\n') ? bullet(lead, fence(text)) : bullet([lead, ' ', words(text)]);
}

/** Like `quotingBullet`, but the lines of a longer text are not even indented. */
export function verbatim(lead: Inline, text: string): Block {
  return text.includes('\n') ? { type: 'root', children: [bullet(lead), fence(text)] } : quotingBullet(lead, text);
}

export function code(text: string, bytes = Infinity): Inline {
  const value = clipEnd(oneLine(text), bytes);
  return value && { type: 'inlineCode', value };
}

/** Somebody's words, on one line. */
export function words(text: string, bytes = Infinity): Inline {
  const value = clipEnd(joinLines(text), bytes);
  return MARKUP.test(value) ? { type: 'inlineCode', value } : value;
}

/** Somebody's words inside a sentence of ours. */
export function quoted(text: string, bytes = Infinity): Inline {
  const inline = words(text, bytes);
  return typeof inline === 'string' ? `"${inline}"` : inline;
}

export function strong(value: string): Inline {
  return { type: 'strong', children: [{ type: 'text', value }] };
}

export function ref(value: string): Inline {
  return { type: 'ref', value: value.replace(/[^\w./:\xc0-\uffff-]/g, '') };
}

export function joined(parts: Inline[], separator: string): Inline[] {
  return parts.filter(Boolean).flatMap((part, index) => (index === 0 ? [part] : [separator, part]));
}
