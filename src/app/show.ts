import { EXIT, TsuzukiError } from '../model/errors.ts';
import { INPUT_LOG, parseRef, refMaker } from '../model/ref.ts';
import type { RecordView, SessionFile } from '../model/session.ts';
import { renderRecord } from '../render/record.ts';
import { sessionsNamed } from './choose.ts';
import { type Context, pageOf, shellWord } from './context.ts';
import { onlyOne } from './sessions.ts';

export interface ShowOptions {
  page: number;
  /** For a transcript that its short id does not single out, or that lies outside the data directory. */
  session?: string;
}

export async function show(context: Context, text: string, { page, session }: ShowOptions): Promise<string> {
  const { client, view } = context;
  const { problems } = view.say;
  const ref = parseRef(text);
  if (!ref) throw new TsuzukiError(EXIT.wrongCall, problems.badRef(text));
  // Two sessions can share a short id, but hardly also a record's offset.
  const found: (SessionFile & { record: RecordView })[] = [];
  for (const file of await sessionsNamed(context, session ?? ref.session)) {
    if ('gone' in file !== (ref.agent === INPUT_LOG)) continue;
    const path = ref.agent === undefined || 'gone' in file ? file.path : client.agentPath(file, ref.agent);
    const record = path && (await client.recordAt(path, ref.at));
    if (record) found.push({ ...file, record });
  }
  if (found.length === 0) throw new TsuzukiError(EXIT.notFound, problems.unknownRef(text));
  const { record, shortId } = onlyOne(context, ref.session, found);
  const named = session === undefined ? '' : ` --session ${shellWord(session)}`;
  const pages = renderRecord(refMaker(shortId, ref.agent)(ref.at), context.clean(record), named, view);
  return pageOf(context, pages, page);
}
