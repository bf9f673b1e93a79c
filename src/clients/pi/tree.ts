// A transcript is a tree. The conversation is the path from its last entry back to a root.
import { type Located, parseChunk } from '../../core/io/json-lines.ts';
import { readChunks } from '../../core/io/lines.ts';

/** Nearly every line begins so, and need not be parsed. */
const LINKS = /^\{"type":"\w+","id":"([\w-]+)","parentId":(?:null|"([\w-]+)")/;
const HEAD_BYTES = 160;

/** The ids of the entries on every other path. */
export async function abandonedIn(path: string): Promise<Set<string>> {
  const parents = new Map<string, string | undefined>();
  let last: string | undefined;
  const link = (id: string, parent: string | undefined): void => {
    // A parent that damage has taken must not cut off all that came before it.
    if (!parents.has(id)) parents.set(id, parent === undefined || parents.has(parent) ? parent : last);
    last = id;
  };
  const skim = (line: Buffer): boolean => {
    const [, id, parent] = LINKS.exec(line.toString('latin1', 0, HEAD_BYTES)) ?? [];
    if (id === undefined || line.includes('"parentId":', HEAD_BYTES)) return false;
    link(id, parent);
    return true;
  };
  const take = ({ value }: Located): void => {
    if (typeof value?.id === 'string' && 'parentId' in value)
      link(value.id, typeof value.parentId === 'string' ? value.parentId : undefined);
  };
  for await (const chunk of readChunks(path, {})) await parseChunk(chunk, take, skim);

  const abandoned = new Set(parents.keys());
  for (let id = last; id !== undefined; id = parents.get(id)) abandoned.delete(id);
  return abandoned;
}
