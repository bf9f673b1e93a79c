import type { Request } from './event.ts';

/** Why something that was said does not count as it stands. Every command shows the same mark for the same record. */
export type Mark = 'rewound' | 'undelivered' | 'doubtful';

export function markOf({ doubt, source }: Pick<Request, 'doubt' | 'source'>): Mark | undefined {
  if (doubt !== undefined) return 'doubtful';
  return source === 'undelivered' ? source : undefined;
}
