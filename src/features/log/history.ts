import { existsSync } from 'node:fs';
import type { Session } from '../../core/model/session.ts';
import { baseName, pathKey } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import { answersTo, withCaller } from '../../session/find.ts';
import { sessionsSince } from '../../session/period.ts';
import { homeOf, type Project, recordedRoot } from '../../session/project.ts';
import { type Activity, copyKey, readActivity } from './activity.ts';

const MANAGED_WORKTREE = /[\\/]worktrees[\\/][^\\/]+[\\/][^\\/]+$/;

/** The sessions since some time, the calling one among them. Each is read at most once, and only when it is asked about. */
export class History {
  private readonly activities = new Map<string, Activity | undefined>();
  private readonly roots = new Map<string, string>();
  private readonly byProject = new Map<string, Session[]>();
  private readonly context: Context;
  private readonly project: Project | undefined;
  /** Newest first. */
  readonly sessions: Session[];

  private constructor(context: Context, project: Project | undefined, sessions: Session[]) {
    this.context = context;
    this.project = project;
    this.sessions = sessions;
  }

  static async since(context: Context, project: Project | undefined, from: number): Promise<History> {
    const everyone = { ...withCaller(context), settings: context.settings };
    return new History(context, project, await sessionsSince(everyone, project, from));
  }

  async activityOf(session: Session): Promise<Activity | undefined> {
    const { activities, context } = this;
    if (!activities.has(session.id))
      activities.set(session.id, await context.attempt(() => readActivity(context, session)));
    return activities.get(session.id);
  }

  projectOf(session: Session): string {
    const directory = this.project?.directory ?? homeOf(session);
    const root = this.roots.get(directory) ?? this.rootOf(directory);
    this.roots.set(directory, root);
    return root;
  }

  /** Once a worktree at `worktrees/ID/NAME` is removed, only its name tells whose it was. */
  private rootOf(directory: string): string {
    const { host } = this.context;
    const root = recordedRoot(host, directory);
    if (root !== directory || !MANAGED_WORKTREE.test(root) || existsSync(root)) return root;
    const namesakes = [...new Set(this.sessions.map(homeOf))].filter((home) => baseName(home) === baseName(root));
    const roots = namesakes.map((home) => recordedRoot(host, home)).filter((other) => !MANAGED_WORKTREE.test(other));
    const [only, ...others] = new Set(roots);
    if (only) return others.length === 0 ? only : root;
    // With no session in the repository itself, the newest of its worktrees stands for it.
    return namesakes[0] ?? root;
  }

  /** The first later session that took up this one's work where it stopped. */
  async successorOf(earlier: Activity): Promise<Session | undefined> {
    for (const session of this.projectSessionsOf(earlier.session)) {
      if (session.id === earlier.session.id || session.lastActive <= earlier.end) continue;
      const later = this.activities.get(session.id) ?? (await this.activityOf(session));
      if (later && later.end > earlier.end && takesUp(later, earlier)) return session;
    }
    return undefined;
  }

  /** The sessions of this one's project, oldest first. */
  private projectSessionsOf(session: Session): Session[] {
    const keyOf = (one: Session): string => pathKey(this.projectOf(one));
    const key = keyOf(session);
    const sessions = this.byProject.get(key) ?? this.sessions.filter((other) => keyOf(other) === key).reverse();
    this.byProject.set(key, sessions);
    return sessions;
  }
}

function takesUp(later: Activity, earlier: Activity): boolean {
  const links = later.links.filter(({ id }) => answersTo(earlier.session, id.toLowerCase()));
  // A plan may be recorded as closed only after the session that it was approved into has begun.
  const { pendingPlan } = earlier;
  const hasPlan = !!pendingPlan && !!later.requests[0]?.text.includes(pendingPlan);
  if (hasPlan || (earlier.ending.cause.startsWith('plan_') && links.some(({ via }) => via === 'plan'))) return true;
  // To read a briefing and only talk about it leaves the work where it was.
  if (links.some(({ via, time }) => time >= earlier.end && (via !== 'briefing' || later.didWork))) return true;
  // A fork that lacks the last request went its own way before it.
  const last = earlier.requests.at(-1);
  return !!last && later.requests.some((request) => request.time === last.time && copyKey(request) === copyKey(last));
}
