// A Markdown note as people write it. Offsets are into the text as it is, so an edit can keep all the rest.
import MarkdownIt, { type Token } from 'markdown-it';
import { parseDocument } from 'yaml';
import { isObject, type JsonObject } from '../../../core/io/json-lines.ts';
import type { Anchor } from '../../../core/model/memory.ts';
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

export interface StatusLine {
  line: number;
  value: Status;
  /** No other words share its line. */
  isAlone: boolean;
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
  statuses: StatusLine[];
}

const labelled = (names: string, value: string): RegExp =>
  new RegExp(
    String.raw`^((?:[^\S\n]|[>*+_-]|\d{1,9}\.){0,40}(?:${names})[*_]*[^\S\n]*[:：][*_]*[^\S\n]*)(${value})`,
    'gim',
  );
const ANCHOR = labelled('lineage|ｌｉｎｅａｇｅ|系譜', String.raw`[^\r\n]*`);
const STATUS = labelled('status|状態|ステータス', 'proposed|confirmed|提案中?|確定|承認済み');
/** Splits a text into lines that keep their breaks. */
export const LINE_END = /(?<=\n|\r(?!\n))/;
const WIKILINK = /\[\[([^[\]|#]{1,300})(?:[|#][^\]]{0,300})?\]\]/g;

// Its time is linear in any text. Targets are kept as they were written.
const parser = Object.assign(new MarkdownIt('commonmark'), { normalizeLink: String, validateLink: () => true });

export function parseNote(text: string): Document {
  const [matter = '', lead = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  const fields = fieldsIn(yaml);
  const withoutMatter = fields ? lead + blanked(matter.slice(lead.length)) + text.slice(matter.length) : text;
  const tokens = parser.parse(withoutMatter.replace(/^\ufeff/, ''), {});
  // Each line with its break. Code is blanked, and so is a BOM, so that no offset shifts.
  const lines = text.replace(/^\ufeff/, ' ').split(LINE_END);
  for (const { type, map } of tokens) {
    if (!map || (type !== 'fence' && type !== 'code_block')) continue;
    for (let line = map[0]; line < map[1]; line++) lines[line] = blanked(lines[line] ?? '');
  }
  const proseOf = (token: Token): string => plain(token).replace(ANCHOR, '').replace(STATUS, '').trim();
  const paragraph = tokens.find((token, index) => tokens[index - 1]?.type === 'paragraph_open' && proseOf(token));
  return {
    text,
    fields: fields ?? {},
    gist: String(fields?.description ?? (paragraph ? proseOf(paragraph) : '')).trim(),
    sections: sectionsIn(tokens, lines),
    links: tokens.flatMap(linksIn),
    anchors: lines.flatMap((line, index) => anchorOf(line, index + 1) ?? []),
    statuses: lines.flatMap((line, index) => statusLineOf(line, index + 1) ?? []),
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

function sectionsIn(tokens: Token[], lines: string[]): Section[] {
  const prose = lines.join('');
  const starts = [0];
  for (const { length } of lines) starts.push((starts.at(-1) ?? 0) + length);
  const headings = tokens.flatMap(({ type, level, tag, map }, index) => {
    if (type !== 'heading_open' || level > 0 || !map) return [];
    const [first, last] = [map[0], map[1] - 1];
    const start = (starts[first] ?? 0) + (lines[first]?.search(/\S/) ?? 0);
    const body = (starts[last] ?? 0) + (lines[last]?.search(/[\r\n]|$/) ?? 0);
    return { heading: plain(tokens[index + 1]), depth: Number(tag.slice(1)), line: first + 1, start, body };
  });
  return headings.map((heading, index) => {
    const ownEnd = headings[index + 1]?.start ?? prose.length;
    const [match] = prose.slice(heading.body, ownEnd).matchAll(STATUS);
    const from = heading.body + (match?.index ?? 0) + (match?.[1]?.length ?? 0);
    const word = match?.[2] ?? '';
    let next = index + 1;
    while ((headings[next]?.depth ?? 0) > heading.depth) next++;
    return {
      ...heading,
      ownEnd,
      end: headings[next]?.start ?? prose.length,
      status: match && { value: statusOf(word), from, to: from + word.length },
    };
  });
}

/** Rewrites the status on these lines, counted from 1. */
export function withStatusLines(text: string, lines: Set<number>, value: Status): string {
  const rewritten = (line: string, index: number): string =>
    lines.has(index + 1) ? line.replace(STATUS, `$1${value}`) : line;
  return text.split(LINE_END).map(rewritten).join('');
}

function statusOf(word: string): Status {
  return /^(?:p|提)/i.test(word) ? 'proposed' : 'confirmed';
}

function statusLineOf(whole: string, line: number): StatusLine | undefined {
  const [match] = whole.matchAll(STATUS);
  return match && { line, value: statusOf(match[2] ?? ''), isAlone: !/\p{L}/u.test(whole.slice(match[0].length)) };
}

function linksIn({ children, map }: Token): NoteLink[] {
  let line = (map?.[0] ?? 0) + 1;
  return (children ?? []).flatMap((token): NoteLink[] => {
    if (token.type.endsWith('break')) line++;
    const target = token.attrGet('href') ?? token.attrGet('src');
    if (target !== null) return [{ line, target: String(target), isWiki: false }];
    const names = token.type === 'text' ? [...token.content.matchAll(WIKILINK)] : [];
    return names.map(([, name = '']) => ({ line, target: name.trim(), isWiki: true }));
  });
}

function anchorOf(whole: string, line: number): Anchor | undefined {
  const [[, , typed = ''] = []] = whole.matchAll(ANCHOR);
  const text = typed
    .normalize('NFKC')
    .replace(/[`"'*]/g, '')
    .trim();
  const [, session = '', time = ''] = /^(?:(?:session|セッション) ?)?([\w-]*)[\s@,、/|·]*(.*)$/i.exec(text) ?? [];
  return text ? { line, text, session, time } : undefined;
}

function plain(inline: Token | undefined): string {
  return inline?.children?.map(({ type, content }) => (type.endsWith('break') ? '\n' : content)).join('') ?? '';
}

function blanked(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}
