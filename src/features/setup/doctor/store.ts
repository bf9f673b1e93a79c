import type { ClientSetup } from '../../../clients/client-setup.ts';
import type { Context } from '../../../session/context.ts';
import { reportWords } from '../words/reports.ts';
import type { Finding } from './types.ts';

/** Whether a client's sessions can be listed. A client with a folder for each project gets a closer look instead. */
export async function storeFindings(
  { host, reopen, settings, view }: Context,
  { name, dataDirectory, folders }: ClientSetup,
): Promise<Finding[]> {
  if (folders) return [];
  let warnings = '';
  const err = (text: string): void => {
    warnings += text;
  };
  const count = await reopen(
    { ...settings, client: name },
    async ({ client }) => client.listFiles().length,
    Object.create(host, { err: { value: err } }),
  );
  if (warnings) return [{ id: name, ...reportWords[view.lang].doctor.storeUnreadable(name, warnings.trim()) }];
  return [{ id: name, message: reportWords[view.lang].doctor.storeFound(name, dataDirectory, count) }];
}
