import { isObject } from '../../core/io/json-lines.ts';
import type { Action, Change } from '../../core/model/event.ts';
import { hunksOf, moveEdits } from '../patch.ts';
import { readFileChange } from './records.ts';

export interface Edit {
  action: Extract<Action, { type: 'edit' }>;
  created: boolean;
}

/** The edits in the event of a patch. */
export function editsIn(changes: unknown): Edit[] {
  const edit = (path: string, change: () => Change, created = false): Edit => ({
    action: { type: 'edit', path, change },
    created,
  });
  return Object.entries(isObject(changes) ? changes : {}).flatMap(([path, value]) => {
    const { type, content = '', unified_diff = '', move_path } = readFileChange(value);
    if (type === 'add') return [edit(path, () => ({ type: 'write', content }), true)];
    if (!move_path) return [edit(path, () => (type === 'delete' ? { type } : hunksOf(unified_diff)))];
    return moveEdits(path, move_path, unified_diff).map((action) => ({ action, created: action.path === move_path }));
  });
}
