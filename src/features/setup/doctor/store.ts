import type { ClientSetup } from '../../../clients/client-setup.ts';
import { type Context, withContext } from '../../../session/context.ts';
import type { Finding } from './types.ts';

/** Whether a client's sessions can be listed. A client with a survey gets a closer look instead. */
export async function storeFindings(
  { host, settings, view }: Context,
  { name, dataDirectory, survey }: ClientSetup,
): Promise<Finding[]> {
  if (survey) return [];
  let warnings = '';
  const err = (text: string): void => {
    warnings += text;
  };
  const count = await withContext(
    Object.create(host, { err: { value: err } }),
    { ...settings, client: name },
    async ({ client }) => client.listFiles().length,
  );
  if (warnings) return [{ id: name, ...view.say.doctor.storeUnreadable(name, warnings.trim()) }];
  return [{ id: name, message: view.say.doctor.storeFound(name, dataDirectory, count) }];
}
