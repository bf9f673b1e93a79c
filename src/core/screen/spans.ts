// Turns a line of our Markdown, or of plain text, into spans.
import type { ownMarkdown } from '../text/markdown-parser.ts';
import { printable } from '../text/text.ts';
import type { Span } from './types.ts';

export type Token = ReturnType<typeof ownMarkdown.parse>[number];

/** Only a bullet of the user's words begins with this, so that it can be told without colour too. */
export const USER_MARK = '❯';

const ARGUMENT = String.raw`(?!-)(?:'[^'\n]*'|"[^"\n]*"|[^\s'"])+`;
/** A code span that is one of our commands, and no sentence about us. */
const COMMAND = new RegExp(String.raw`^tsuzuki(?: ${ARGUMENT}){0,4}(?: --[\w-]+(?: ${ARGUMENT})?)*$`);
const VALUE = String.raw`(?!-)(?:'[^'\n]*'|"[^"\n]*"|[\w./:=~-]*[\w/])`;
/** Inside a sentence, a command goes on as long as its words are options, or look like ids, paths or quotations. */
const COMMAND_IN_SENTENCE = String.raw`(?<![\w/.-])tsuzuki(?= [a-z-])(?: memory [a-z]+(?: ${VALUE})?| [a-z]+)?(?: --[\w-]+(?: ${VALUE})?| (?=[a-z]*[\d'"/])${VALUE})*`;
const REF = String.raw`\[[\w.-]{6,40}:[0-9a-z]{1,12}\]`;
const KEPT_TOGETHER = new RegExp(`(${COMMAND_IN_SENTENCE}|${REF})`);
const DRESSING =
  /(?<!`)`([^`]+)`(?!`)|(?<![\w/*])\*\*([^\s*/][^*]*)\*\*(?!\w)|\[([^[\]]+)\](\((?:https?:)?\/[^()\s]+\))/;
/** `words` puts prose in a code span if it holds one of these. */
const MARKUP = /[\\`*_[<&]/;
const LONGEST_CODE = 40;

/** Beyond `printable`: tabs have no fixed width, and direction marks can reorder a line. */
export function shown(text: string): string {
  return printable(text)
    .replace(/[\u200e\u200f\u061c]/g, '')
    .replaceAll('\t', '    ');
}

export function plainSpans(text: string): Span[] {
  return shown(text)
    .split(KEPT_TOGETHER)
    .map((piece, index): Span => {
      if (index % 2 === 0) return { text: piece };
      return piece.startsWith('[')
        ? { text: piece, style: 'faint', whole: 'ifItFits' }
        : { text: piece, whole: 'always' };
    });
}

export function inlineSpans({ children, content: line }: Token, isAgents: boolean, userLabel?: string): Span[] {
  let isStrong = false;
  return (children ?? []).flatMap(({ type, content }): Span[] => {
    if (type.startsWith('strong_')) isStrong = type === 'strong_open';
    if (!content) return [];
    // A line may begin anywhere in the text.
    const text = shown(content).replaceAll(USER_MARK, '>');
    // A sender's label and a session's title are bold too.
    if (isStrong) return [{ text, style: text === userLabel && line.includes(`**${text}** [`) ? 'user' : 'strong' }];
    return type === 'code_inline' ? codeSpans(text, isAgents) : plainSpans(text);
  });
}

function codeSpans(text: string, isAgents: boolean): Span[] {
  if (COMMAND.test(text)) return [{ text, style: 'command', whole: 'always' }];
  if (isAgents && DRESSING.test(text)) return dressed(text);
  const isProse = MARKUP.test(text) && text.length > LONGEST_CODE && /[^!-~]/.test(text);
  return [isProse ? { text } : { text, style: 'code', whole: text.length > LONGEST_CODE ? undefined : 'ifItFits' }];
}

/** A line of an agent's prose, without the marks of its headings, emphasis, code and links. An address stays in sight. */
export function dressed(line: string, style?: Span['style']): Span[] {
  const [, heading] = /^#{1,6} (.*)/.exec(line) ?? [];
  if (heading && !style) return dressed(heading, 'strong');
  // Each match gives four groups, and then the text that follows it.
  return line.split(DRESSING).flatMap((text, index): Span[] => {
    if (!text) return [];
    const group = (['text', 'code', 'strong', 'label', 'address'] as const)[index % 5];
    if (group === 'code') return [{ text, style: 'code' }];
    if (group === 'address') return [{ text: ` ${text}`, style: 'faint' }];
    return group === 'text' ? [{ text, style }] : dressed(text, group === 'strong' ? group : style);
  });
}
