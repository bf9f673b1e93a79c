// What a session is called in a list, a table or a hit.
import * as z from 'zod/mini';
import type { ListedSession } from '../../core/model/briefing.ts';
import { clipEnd } from '../../core/text/text.ts';
import { namedSession } from '../../session/choose.ts';
import { command } from '../../session/command/command.ts';
import { readListing } from '../../session/glance.ts';
import { plainLine } from './markdown.ts';

const TITLE_BYTES = 160;

export function listedTitle({ title, firstRequest, shortId }: ListedSession): string {
  return clipEnd(plainLine(title ?? firstRequest), TITLE_BYTES) || shortId;
}

/** A session that cannot be read is left out. */
export const readListings = command({
  input: z.object({ ids: z.array(z.string()) }),
  async run({ ids }, context) {
    const listings: ListedSession[] = [];
    for (const id of new Set(ids)) {
      const listing = await context.attempt(async () => readListing(context, await namedSession(context, id)));
      if (listing) listings.push(listing);
    }
    return listings;
  },
});
