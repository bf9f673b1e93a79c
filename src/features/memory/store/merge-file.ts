import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import { MemoryError } from '../../../core/model/memory.ts';
import { descriptionText, joinDescriptions, parseDescription } from './description.ts';
import { type Merged, mergeTexts } from './merge.ts';
import { STORE_FILE, withinLimits } from './store.ts';

const MERGED_AS_TEXT = /\.md$|^\.git(?:ignore|attributes)$/i;

/** Undefined if the two cannot become one file: they are not notes, not UTF-8, or too large together. */
export function mergeFile(path: string, base: Buffer, ours: Buffer, theirs: Buffer): Merged | undefined {
  if (!isUtf8(ours) || !isUtf8(theirs)) return undefined;
  if (basename(path) === STORE_FILE) {
    const [a, b] = [parseDescription(String(ours)), parseDescription(String(theirs))];
    const joined = a && b ? joinDescriptions(a, b) : (a ?? b);
    return joined && { text: descriptionText(joined), conflicts: 0 };
  }
  if (!MERGED_AS_TEXT.test(basename(path))) return undefined;
  try {
    const merged = mergeTexts(String(base), withinLimits(path, String(ours)), withinLimits(path, String(theirs)));
    withinLimits(path, merged.text);
    return path.toLowerCase().endsWith('.md') ? merged : { ...merged, conflicts: 0 };
  } catch (error) {
    if (error instanceof MemoryError) return undefined;
    throw error;
  }
}
