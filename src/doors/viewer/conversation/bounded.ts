import type { Bounded } from './types.ts';

/** The most lines, and characters, that each end of a text keeps. */
export interface Room {
  lines: number;
  characters: number;
}

/** Keeps both ends, and cuts between lines. The text must be redacted first: a cut hides a secret's shape. */
export function bounded(text: string, room: Room): Bounded {
  const whole = text.trimEnd();
  const lines = whole.split('\n');
  if (lines.length <= 2.5 * room.lines && whole.length <= 2.5 * room.characters)
    return { head: whole, omittedLines: 0, tail: '', isCut: false };
  const head = fitting(lines, room);
  const tail = fitting(lines.slice(head.length).reverse(), room).reverse();
  const omittedLines = lines.length - head.length - tail.length;
  return { head: head.join('\n'), omittedLines, tail: tail.join('\n'), isCut: true };
}

/** Only a line that fills the room by itself is cut inside. */
function fitting(lines: string[], room: Room): string[] {
  const [first] = lines;
  if (first !== undefined && first.length > room.characters)
    return [`${first.slice(0, room.characters).toWellFormed()}…`];
  let left = room.characters;
  return lines.slice(0, room.lines).filter((line) => {
    left -= line.length;
    return left >= 0;
  });
}
