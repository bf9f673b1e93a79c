import stringWidth from 'string-width';

// What stays on one line: a word in one script, the hiragana that follow it, and the brackets and stops around them.
const PIECE = / *[（「]*(?:[!-~]+|[ァ-ヶー]+|\p{sc=Han}+|[^ ])[ぁ-ん]*[、。）」:]*/gu;

/** Wraps text that has no spaces between its words, to `width` terminal columns. */
export function wrapJapanese(text: string, width: number): string {
  const lines: string[] = [];
  let line = '';
  for (const piece of text.match(PIECE) ?? []) {
    if (line && stringWidth(line + piece) > width) {
      lines.push(line);
      line = piece.trimStart();
    } else line += piece;
  }
  return [...lines, line].join('\n');
}
