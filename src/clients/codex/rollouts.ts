// Finding rollouts. Their folders go by date, so each one's first bytes must say whose it is.
import { fstatSync, readSync, type Stats, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { ifReadable, listEntries, parseJson, readBytes, withFile } from '../../core/io/files.ts';
import { firstRecord, isObject, type JsonObject } from '../../core/io/json-lines.ts';
import { lineEnd } from '../../core/io/lines.ts';
import type { SessionFile } from '../../core/model/session.ts';
import { compressedHead, isCompressed, PlainCopies } from './compressed.ts';
import { readGit, readHistoryBase, readLine, readMeta } from './records.ts';

const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const NAME = new RegExp(`^rollout-.*?(${UUID})(?:_(${UUID}))?\\.jsonl(?:\\.zst)?$`);
/** The fields that are needed come before the 20 KB of instructions. */
const HEAD_BYTES = 1024;
const MAX_HEAD_BYTES = 64 * 1024;
const MAX_SEGMENTS = 200;
/** An offset in a session is one in its segment, plus this for each segment before. So it stays valid if a base grows. */
export const SEGMENT_SPAN = 2 ** 36;

export interface Rollout {
  id: string;
  /** A rewind goes on in a new file of the same id, which has one of its own. */
  segment: string;
  path: string;
}

export interface Owner {
  cwd: string;
  stats: { modified: number; size: number };
  isPaginated: boolean;
  /** Its first line is known to name no other file's history. */
  standsAlone: boolean;
  isSubagent: boolean;
  parent: string | undefined;
  /** What a subagent is called in the team, such as `/root/price_audit`. */
  agentPath: string | undefined;
}

export interface Segment {
  path: string;
  /** Where the session leaves this file. */
  to: number;
  base: number;
}

export function rolloutAt(path: string, name = basename(path)): Rollout | undefined {
  const [, id, segment] = NAME.exec(name) ?? [];
  return id ? { id, segment: segment ?? id, path } : undefined;
}

/** Ids begin with the time, so the short id is the end. */
export function sessionFileOf({ id, path }: Rollout): SessionFile {
  return { client: 'codex', id, shortId: id.slice(-8), path };
}

export class Rollouts {
  readonly plain = new PlainCopies();
  private readonly home: string;
  private readonly warn: (error: Error) => void;
  private found: Rollout[] | undefined;
  private latest: Rollout[] | undefined;
  /** The subagents among the threads whose ids sort at `from` or later. */
  private agents: { from: string; rollouts: Rollout[] } | undefined;
  private readonly owners = new Map<string, Owner | undefined>();

  constructor(home: string, warn: (error: Error) => void) {
    this.home = home;
    this.warn = warn;
  }

  /** The segments of one id are in the order that they were made. */
  all(): Rollout[] {
    if (this.found) return this.found;
    const below = (folder: string): Rollout[] =>
      listEntries(folder).flatMap((entry) => {
        const path = `${folder}${sep}${entry.name}`;
        return entry.isDirectory() ? below(path) : (rolloutAt(path, entry.name) ?? []);
      });
    const found = ['sessions', 'archived_sessions'].flatMap((name) => below(join(this.home, name)));
    // While Codex compresses a file or unpacks it, both forms are there.
    const plainOnes = new Set(found.filter(({ path }) => !isCompressed(path)).map(({ segment }) => segment));
    this.found = found
      .filter(({ path, segment }) => !isCompressed(path) || !plainOnes.has(segment))
      .sort((a, b) => (a.segment < b.segment ? -1 : 1));
    return this.found;
  }

  /** Each id's current file. */
  current(): Rollout[] {
    this.latest ??= [...new Map(this.all().map((rollout) => [rollout.id, rollout])).values()];
    return this.latest;
  }

  ownerOf({ path }: { path: string }): Owner | undefined {
    if (!this.owners.has(path))
      this.owners.set(
        path,
        ifReadable(() => readOwner(path), this.warn),
      );
    return this.owners.get(path);
  }

  remoteOf({ path }: Rollout): string | undefined {
    const line = ifReadable(() => firstLineOf(path), this.warn) ?? '';
    return readGit(readMeta(readLine(parseJson(line)).payload).git).repository_url;
  }

  async firstRecord(path: string): Promise<JsonObject | undefined> {
    const record = this.plain.isPacked(path) && parseJson(firstLineOf(path));
    return isObject(record) ? record : firstRecord(this.plain.of(path));
  }

  /** Subagents at any depth. They are made after their parent, and ids sort by time. */
  descendants(id: string): Rollout[] {
    const family = new Set([id]);
    const from = id.slice(0, 8);
    const isLater = (rollout: Rollout): boolean => rollout.id.slice(0, 8) >= from;
    // A briefing asks once, and is spared the older threads. Whoever asks about an older one will ask about many.
    if (!this.agents || from < this.agents.from) {
      const threads = this.agents ? this.current() : this.current().filter(isLater);
      this.agents = { from: this.agents ? '' : from, rollouts: threads.filter((one) => this.ownerOf(one)?.parent) };
    }
    return this.agents.rollouts
      .filter(isLater)
      .filter((rollout) => family.has(this.ownerOf(rollout)?.parent ?? '') && family.add(rollout.id));
  }

  /** The files that make up a history, oldest first. A fork or a rewind holds only what is new. */
  async segments(path: string): Promise<Segment[]> {
    const chain = [{ path, to: Infinity }];
    for (let head = linkIn(await this.firstRecord(path)); head.base.thread_id && chain.length < MAX_SEGMENTS; ) {
      const { thread_id: id, end_byte_offset: to = Infinity, end_ordinal_exclusive: end = Infinity } = head.base;
      const own = rolloutAt(chain[0]?.path ?? '')?.segment ?? '';
      const candidates = this.all().filter(
        (rollout) => (rollout.id === id || rollout.segment === id) && rollout.segment < own,
      );
      let found = false;
      for (const candidate of candidates.reverse()) {
        head = linkIn(await this.firstRecord(candidate.path));
        found = head.ordinal < end;
        if (found) chain.unshift({ path: candidate.path, to });
        if (found) break;
      }
      if (!found) break;
    }
    return chain.map((segment, index) => ({ ...segment, base: index * SEGMENT_SPAN }));
  }
}

function linkIn(first: JsonObject | undefined): { ordinal: number; base: ReturnType<typeof readHistoryBase> } {
  const { ordinal = 0, payload } = readLine(first);
  return { ordinal, base: readHistoryBase(readMeta(payload).history_base) };
}

const head = Buffer.allocUnsafe(HEAD_BYTES);
const CWD = /"cwd": ?("[^"\\]*(?:\\.[^"\\]*)*")/;

export function cwdIn(line: string): string | undefined {
  const cwd = parseJson(CWD.exec(line)?.[1] ?? '');
  return typeof cwd === 'string' ? cwd : undefined;
}

function firstLineOf(path: string): string {
  const bytes = isCompressed(path) ? compressedHead(path) : withFile(path, (fd) => readBytes(fd, 0, MAX_HEAD_BYTES));
  // Decoding all of the head would cost more than reading it.
  return bytes.toString('utf8', 0, lineEnd(bytes, Math.max(0, bytes.indexOf('{')))).trimStart();
}

function readOwner(path: string): Owner | undefined {
  if (isCompressed(path)) return ownerIn(firstLineOf(path), statSync(path), true);
  return withFile(path, (fd) => {
    const start = head.toString('utf8', 0, readSync(fd, head, 0, HEAD_BYTES, 0));
    // Nearly every file is a main session's that says so at once.
    return ownerIn(start.includes('"source":"') && CWD.test(start) ? start : firstLineOf(path), fstatSync(fd));
  });
}

function ownerIn(line: string, { mtimeMs, size }: Stats, isWhole = false): Owner | undefined {
  const cwd = cwdIn(line);
  if (cwd === undefined) return undefined;
  const isSubagent = /"source": ?\{ ?"(?:subagent|internal)"/.test(line);
  return {
    cwd,
    stats: { modified: mtimeMs, size },
    isPaginated: line.includes('"ordinal":'),
    standsAlone: isWhole && !/"(?:forked_from_id|history_base)": ?["{]/.test(line),
    isSubagent,
    parent: isSubagent ? /"thread_spawn": ?\{[^}]*?"parent_thread_id": ?"([\w-]+)"/.exec(line)?.[1] : undefined,
    agentPath: isSubagent ? /"agent_path": ?"([^"\\]+)"/.exec(line)?.[1] : undefined,
  };
}
