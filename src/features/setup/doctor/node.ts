import { existsSync } from 'node:fs';
import type { Context } from '../../../session/context.ts';
import { readReceipt } from '../receipt.ts';
import { reportWords } from '../words/reports.ts';
import type { Finding } from './types.ts';

export function nodeFindings({ host, view }: Context): Finding[] {
  const paths = readReceipt(host)?.nodePaths ?? [];
  const [first] = paths;
  if (first === undefined || paths.some(existsSync)) return [];
  return [{ id: 'node', ...reportWords[view.lang].doctor.nodeGone(first) }];
}
