/** Only the terminal's own colours, which its theme keeps readable. */
export const PALETTE = {
  title: '1',
  heading: '1;34',
  user: '1;32',
  strong: '1',
  ref: '36',
  command: '36',
  code: '35',
  match: '1;31',
  good: '32',
  warning: '33',
  bad: '31',
  faint: '2',
};

export type Style = keyof typeof PALETTE;
