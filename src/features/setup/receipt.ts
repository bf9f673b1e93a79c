// What `install` did, for `uninstall` and the doctor. A plugin has no receipt.
import { join } from 'node:path';
import { listOf } from '../../clients/fields.ts';
import { allSetups } from '../../clients/setups.ts';
import { stateDirectory } from '../../core/hook-log.ts';
import type { Host } from '../../core/host.ts';
import { ifReadable, readSideFile } from '../../core/io/files.ts';
import { isObject } from '../../core/io/json-lines.ts';
import { removeSafely, writeSafely } from '../../core/io/write.ts';
import type { Change } from './change.ts';
import { ourSkillFiles } from './skills.ts';

export interface Receipt {
  clients: string[];
  /** A client may have several configuration folders, which all run the one program. */
  settingsFiles: string[];
  hooksSince: number | undefined;
  /** Where the hooks and skills look for the Node that installed them. */
  nodePaths: string[];
  /** For each settings file about which the user has answered, the rules that were added to it. */
  granted: Record<string, string[]>;
}

export function readReceipt(host: Host): Receipt | undefined {
  const stored = ifReadable(() => readSideFile(receiptPath(host)));
  if (!isObject(stored)) return undefined;
  return {
    clients: listOf(stored.clients).map(String),
    settingsFiles: listOf(stored.settingsFiles).map(String),
    hooksSince: typeof stored.hooksSince === 'number' ? stored.hooksSince : undefined,
    nodePaths: listOf(stored.nodePaths).map(String),
    granted: Object.fromEntries(
      Object.entries(isObject(stored.granted) ? stored.granted : {}).map(([path, rules]) => [
        path,
        listOf(rules).map(String),
      ]),
    ),
  };
}

/** Without a receipt, the skills show which clients were set up. */
export function installation(host: Host): Receipt {
  const clients = allSetups(host)
    .filter((client) => client.isPresent() && ourSkillFiles(host, client.skillsFolder).length > 0)
    .map(({ name }) => name);
  return readReceipt(host) ?? { clients, settingsFiles: [], hooksSince: undefined, nodePaths: [], granted: {} };
}

export function receiptWrite(host: Host, receipt: Receipt): Change {
  return { apply: () => writeSafely(receiptPath(host), `${JSON.stringify(receipt)}\n`, { isPrivate: true }) };
}

export function receiptRemoval(host: Host): Change {
  return { apply: () => removeSafely(receiptPath(host)) };
}

function receiptPath(host: Host): string {
  return join(stateDirectory(host), 'install.json');
}
