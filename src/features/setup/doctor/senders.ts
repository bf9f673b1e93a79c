import type { Context } from '../../../session/context.ts';
import { candidateFiles, withCaller } from '../../../session/find.ts';
import { readTranscript } from '../../../session/read.ts';
import { entriesOf } from '../../../session/transcript.ts';
import { reportWords } from '../words/reports.ts';
import { LISTED_NAMES, SURVEYED_SESSIONS } from './sample.ts';
import type { Finding } from './types.ts';

/** Names the shapes of the messages whose sender is in doubt, and none of their text. */
export async function senderFindings({ host, reopen, settings, view }: Context): Promise<Finding[]> {
  const shapes = new Set<string>();
  // A store that cannot be read has a finding of its own.
  const survey = async (context: Context): Promise<void> => {
    const { client, attempt } = context;
    const files = client.hasData() ? candidateFiles(withCaller(context), undefined) : [];
    for (const file of files.slice(0, SURVEYED_SESSIONS)) {
      const transcript = await attempt(async () =>
        readTranscript(context, await client.probe(file), { agents: false }),
      );
      for (const { doubt } of entriesOf(transcript?.turns ?? [], 'request')) if (doubt) shapes.add(doubt);
    }
  };
  await reopen(settings, survey, Object.create(host, { err: { value: () => {} } }));
  if (shapes.size === 0) return [];
  return [{ id: 'senders', message: reportWords[view.lang].doctor.doubtfulShapes([...shapes].slice(0, LISTED_NAMES)) }];
}
