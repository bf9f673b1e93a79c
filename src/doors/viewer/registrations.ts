// The apps that have registered, a private file for each. A registration lets an app ask to connect, and nothing more.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { InvalidClientMetadataError, TooManyRequestsError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import {
  type OAuthClientInformationFull as App,
  OAuthClientInformationFullSchema as AppSchema,
} from '@modelcontextprotocol/sdk/shared/auth.js';
import { stateDirectory } from '../../core/hook-log.ts';
import type { Host } from '../../core/host.ts';
import { ifReadable, listNames, readSideFile } from '../../core/io/files.ts';
import { isObject } from '../../core/io/json-lines.ts';
import { writeSafely } from '../../core/io/write.ts';
import { printable } from '../../core/text/text.ts';
import { languageOf } from '../../core/words/language.ts';
import { connectionWords } from './words/connections.ts';

const MAX_APPS = 200;
const MAX_APP_BYTES = 16 * 1024;
const FILE = /^([\w-]+)\.json$/;

interface Registration {
  app: App;
  /** The owner let it in once. It must still be approved again after a restart. */
  wasApproved: boolean;
}

export class Registrations {
  /** Oldest first. */
  private readonly known: Map<string, Registration>;
  private readonly folder: string;
  private readonly host: Host;

  constructor(host: Host) {
    this.host = host;
    this.folder = join(stateDirectory(host), 'connectors');
    const ids = (ifReadable(() => listNames(this.folder)) ?? []).flatMap((name) => FILE.exec(name)?.[1] ?? []);
    const stored = ids.flatMap((id) => this.read(id) ?? []);
    stored.sort((a, b) => (a.app.client_id_issued_at ?? 0) - (b.app.client_id_issued_at ?? 0));
    this.known = new Map(stored.map((registration) => [registration.app.client_id, registration]));
  }

  get(id: string): App | undefined {
    return this.known.get(id)?.app;
  }

  approvedOnce(): App[] {
    return [...this.known.values()].flatMap(({ app, wasApproved }) => (wasApproved ? app : []));
  }

  /** Anybody can register, so room is made among the apps that were never approved first. */
  add(app: App, isInUse: (id: string) => boolean): void {
    if (Buffer.byteLength(JSON.stringify(app)) > MAX_APP_BYTES)
      throw new InvalidClientMetadataError('The registration is over 16 KB');
    const idle = [...this.known].filter(([id]) => !isInUse(id));
    idle.sort(([, a], [, b]) => Number(a.wasApproved) - Number(b.wasApproved));
    for (const [id] of idle.slice(0, Math.max(0, this.known.size + 1 - MAX_APPS))) {
      this.known.delete(id);
      ifReadable(() => rmSync(this.pathOf(id)));
    }
    if (this.known.size >= MAX_APPS) throw new TooManyRequestsError('Too many apps are connected');
    this.markApproved(app, false);
  }

  /** Where the home cannot be written, the registration lasts until the server stops. */
  markApproved(app: App, wasApproved: boolean): void {
    const path = this.pathOf(app.client_id);
    this.known.set(app.client_id, { app, wasApproved });
    const isWritten = ifReadable(() => {
      writeSafely(path, JSON.stringify({ app, wasApproved }), { isPrivate: true });
      return true;
    });
    if (!isWritten) this.warn('notStored', path);
  }

  private read(id: string): Registration | undefined {
    const stored = ifReadable(() => readSideFile(this.pathOf(id)));
    const app = isObject(stored) ? AppSchema.safeParse(stored.app).data : undefined;
    if (isObject(stored) && app?.client_id === id) return { app, wasApproved: stored.wasApproved === true };
    this.warn('damaged', this.pathOf(id));
    return undefined;
  }

  private pathOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }

  private warn(problem: 'damaged' | 'notStored', path: string): void {
    this.host.err(`tsuzuki: ${connectionWords[languageOf(undefined, this.host.env)][problem](printable(path))}\n`);
  }
}
