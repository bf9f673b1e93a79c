// A Markdown note as people write it. Offsets are into the text as it is, so an edit can keep all the rest.
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { parseDocument } from 'yaml';
import { isObject, type JsonObject } from '../io/json-lines.ts';
import type { Anchor } from '../model/memory.ts';
import { FRONT_MATTER } from './front-matter.ts';

export type Status = 'proposed' | 'confirmed';

export interface Section {
  heading: string;
  depth: number;
  line: number;
  /** Of the heading, of what follows it, of its first subsection, and of the next heading that is no deeper. */
  start: number;
  body: number;
  ownEnd: number;
  end: number;
  status: { value: Status; from: number; to: number } | undefined;
}

export interface NoteLink {
  line: number;
  target: string;
  isWiki: boolean;
}

export interface Document {
  text: string;
  fields: JsonObject;
  gist: string;
  sections: Section[];
  links: NoteLink[];
  anchors: Anchor[];
}

const labelled = (names: string, value: string): RegExp =>
  new RegExp(String.raw`^((?:[^\S\n]|[>*+_-]|\d+\.)*(?:${names})[*_]*[^\S\n]*[:：][*_]*[^\S\n]*)(${value})`, 'gim');
const ANCHOR = labelled('lineage|ｌｉｎｅａｇｅ|系譜', String.raw`[^\r\n]*`);
const STATUS = labelled('status|状態|ステータス', 'proposed|confirmed|提案中?|確定|承認済み');

export function parseNote(text: string): Document {
  const [matter = '', lead = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  const fields = fieldsIn(yaml);
  const withoutMatter = fields ? lead + blanked(matter.slice(lead.length)) + text.slice(matter.length) : text;
  // The parser would drop a BOM, and shift every offset.
  const nodes = flattened(fromMarkdown(withoutMatter.replace(/^\ufeff/, ' ')));
  const prose = withBlanks(text.replace(/^\ufeff/, ' '), nodes, 'code');
  const lineAt = lineFinder(text);
  const paragraph = nodes.find(
    (node) => node.type === 'paragraph' && plain(node).replace(ANCHOR, '').replace(STATUS, '').trim(),
  );
  return {
    text,
    fields: fields ?? {},
    gist: String(
      fields?.description ?? (paragraph ? plain(paragraph).replace(ANCHOR, '').replace(STATUS, '') : ''),
    ).trim(),
    sections: sectionsIn(nodes[0], prose),
    links: linksIn(nodes, prose, lineAt),
    anchors: [...prose.matchAll(ANCHOR)].flatMap((match) => anchorOf(match[2] ?? '', lineAt(match.index)) ?? []),
  };
}

// Front matter with a slip in it, such as a second colon, still is front matter.
function fieldsIn(yaml: string): JsonObject | undefined {
  if (!yaml) return undefined;
  const document = parseDocument(yaml, { schema: 'failsafe' });
  const fields: unknown = document.errors.length === 0 && !yaml.includes('*') ? document.toJS() : undefined;
  if (isObject(fields)) return fields;
  const lines = [...yaml.matchAll(/^([\w-]+): +(.*?)\r?$/gm)];
  return lines.length > 0 ? Object.fromEntries(lines.map(([, key, value]) => [key, value])) : undefined;
}

function sectionsIn(root: Nodes | undefined, prose: string): Section[] {
  const headings = (root?.type === 'root' ? root.children : []).filter((node) => node.type === 'heading');
  const startOf = (node: Nodes | undefined): number => node?.position?.start.offset ?? prose.length;
  return headings.map((node, index) => {
    const body = node.position?.end.offset ?? 0;
    const ownEnd = startOf(headings[index + 1]);
    const [match] = prose.slice(body, ownEnd).matchAll(STATUS);
    const from = body + (match?.index ?? 0) + (match?.[1]?.length ?? 0);
    const word = match?.[2] ?? '';
    let next = index + 1;
    while ((headings[next]?.depth ?? 0) > node.depth) next++;
    return {
      heading: plain(node),
      depth: node.depth,
      line: node.position?.start.line ?? 1,
      start: startOf(node),
      body,
      ownEnd,
      end: startOf(headings[next]),
      status: match && { value: /^(?:p|提)/i.test(word) ? 'proposed' : 'confirmed', from, to: from + word.length },
    };
  });
}

function linksIn(nodes: Nodes[], prose: string, lineAt: (offset: number) => number): NoteLink[] {
  const outsideCode = withBlanks(prose, nodes, 'inlineCode');
  const links = nodes.flatMap((node) =>
    'url' in node ? [{ line: node.position?.start.line ?? 1, target: node.url, isWiki: false }] : [],
  );
  for (const match of outsideCode.matchAll(/\[\[([^[\]|#\n]+)(?:[|#][^\]\n]*)?\]\]/g)) {
    links.push({ line: lineAt(match.index), target: match[1]?.trim() ?? '', isWiki: true });
  }
  return links.sort((a, b) => a.line - b.line);
}

function anchorOf(typed: string, line: number): Anchor | undefined {
  const text = typed
    .normalize('NFKC')
    .replace(/[`"'*]/g, '')
    .trim();
  const [, session = '', time = ''] = /^(?:(?:session|セッション) ?)?([\w-]*)[\s@,、/|·]*(.*)$/i.exec(text) ?? [];
  return text ? { line, text, session, time } : undefined;
}

function flattened(root: Nodes): Nodes[] {
  const nodes: Nodes[] = [];
  for (let stack = [root], node = stack.pop(); node; node = stack.pop()) {
    nodes.push(node);
    if ('children' in node) for (const child of node.children.toReversed()) stack.push(child);
  }
  return nodes;
}

function plain(node: Nodes): string {
  return flattened(node)
    .map((part) => ('value' in part ? part.value : ''))
    .join('');
}

function blanked(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}

/** `nodes` are in the text's order. */
function withBlanks(text: string, nodes: Nodes[], type: Nodes['type']): string {
  let done = '';
  for (const { position } of nodes.filter((node) => node.type === type)) {
    const [from = 0, to = 0] = [position?.start.offset, position?.end.offset];
    done += text.slice(done.length, from) + blanked(text.slice(from, to));
  }
  return done + text.slice(done.length);
}

function lineFinder(text: string): (offset: number) => number {
  const ends = [...text.matchAll(/\n/g)].map(({ index }) => index);
  return (offset) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] ?? offset) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}
