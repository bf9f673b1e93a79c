import { clipEnd, oneLine } from './text.ts';

/** One line, with each link as its label. It is cut after a sentence if one ends late enough, or else between words. */
export function excerpt(text: string, bytes: number): string {
  const whole = oneLine(text.slice(0, 4000)).replace(/\[([^[\]]{1,300})\]\((?:https?:)?\/[^)]{1,500}\)/g, '$1');
  const clipped = clipEnd(whole, bytes);
  if (clipped === whole) return whole;
  const sentences = /^.*(?:(?<=\D)[.!?;](?= )|[。！？])/.exec(clipped)?.[0] ?? '';
  if (sentences.length > clipped.length * 0.4) return `${sentences.replace(/;$/, '')} …`;
  return clipped.replace(/ [!-~]{1,20}…$/, ' …');
}

/** A session's title, or the request that stands in for it. */
export function titleText(text: string, bytes: number): string {
  return excerpt(text, bytes).replaceAll('`', '');
}
