// Only the terminal's and the servers' bundles import this, so that the library stays out of the main one.
import MarkdownIt from 'markdown-it';

/** Reads only what `markdown.ts` writes, so nothing can become a link. */
export const ownMarkdown = new MarkdownIt('zero').enable([
  'heading',
  'list',
  'fence',
  'backticks',
  'emphasis',
  'escape',
  'entity',
]);
