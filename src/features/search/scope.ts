// Where a search looks.

import type { Source, Speaker } from '../../core/model/search.ts';
import { forgetGone } from '../../session/cache.ts';
import type { Context } from '../../session/context.ts';
import { candidateFiles, type DatedFile, sourcesOf } from '../../session/find.ts';
import type { Project } from '../../session/project.ts';

/** A session with all the files that hold it. */
export interface SessionSources {
  file: DatedFile;
  sources: Source[];
  /** Of the newest of them. */
  modified: number;
}

export interface Scope {
  /** Newest first. */
  sessions: SessionSources[];
  project: Project | undefined;
  speakers: Speaker[];
  /** Titles help to choose a session, but nobody said them. In a ranked lookup, so do branches and changed files. */
  titles?: boolean;
  accepts?(said: { time: number; branch?: string | undefined }): boolean;
}

export const SPEECH: Speaker[] = ['user', 'assistant', 'subagent', 'summary'];

/** Newest first. */
export async function withSources(context: Context, files: DatedFile[]): Promise<SessionSources[]> {
  forgetGone(context);
  const sessions = new Map<unknown, SessionSources>(files.map((file) => [file, { file, sources: [], modified: 0 }]));
  for (const source of await sourcesOf(context, files)) {
    const session = sessions.get(source.session);
    if (!session) continue;
    session.sources.push(source);
    session.modified = Math.max(session.modified, source.modified);
  }
  return [...sessions.values()].sort((a, b) => b.modified - a.modified);
}

/** The scope in which `--query` looks for a session. */
export async function queryScope(context: Context, project: Project | undefined): Promise<Scope> {
  const sessions = await withSources(context, candidateFiles(context, project));
  return { sessions, project, speakers: SPEECH, titles: true };
}

/** The sessions in order, telling how far the search is. */
export function* withProgress(context: Context, { sessions }: Scope): Generator<SessionSources> {
  const total = sessions.reduce((sum, { file }) => sum + file.size, 0);
  let done = 0;
  for (const session of sessions) {
    yield session;
    done += session.file.size;
    context.progress(done, total);
  }
}
