import type { Facts, FileTrail, Sighting } from '../model/briefing.ts';
import type { Event } from '../model/event.ts';

interface Touch {
  at: number;
  created: boolean;
}

/** The files that were changed or read with a file tool, each with the place of its last touch. */
export class Files {
  readonly changed = new Map<string, Touch>();
  readonly read = new Map<string, number>();
  readonly trails = new Map<string, FileTrail>();
  private readonly transcript: string | undefined;

  /** `transcript` is the path of a subagent's own file. */
  constructor(transcript?: string) {
    this.transcript = transcript;
  }

  take(event: Event): void {
    for (const path of event.kind === 'changed' ? event.paths : []) {
      this.changed.set(path, { at: event.at, created: this.changed.get(path)?.created ?? false });
      this.trails.delete(path);
    }
    if (event.kind !== 'result' || event.outcome !== 'ok') return;
    const { at, call } = event;
    const { action } = call;
    if (action.type !== 'read' && action.type !== 'edit') return;
    const change = action.type === 'edit' ? action.change : undefined;
    const last: Sighting = { transcript: this.transcript, at, callId: call.id, path: action.path, change };
    this.trails.set(action.path, { firstEdit: this.trails.get(action.path)?.firstEdit ?? (change && last), last });
    if (action.type === 'read') this.read.set(action.path, at);
    else
      this.changed.set(action.path, { at, created: this.changed.get(action.path)?.created ?? event.created ?? false });
  }

  /** Adds a subagent's changes, which the parent's timeline has at `at`. */
  adopt(other: Files, at: number): void {
    for (const [path, { created }] of other.changed) {
      const own = this.changed.get(path);
      const trail = other.trails.get(path);
      if (trail && at >= Math.max(own?.at ?? 0, this.read.get(path) ?? 0)) {
        this.trails.set(path, { firstEdit: this.trails.get(path)?.firstEdit ?? trail.firstEdit, last: trail.last });
      }
      this.changed.set(path, { at: Math.max(at, own?.at ?? 0), created: own?.created ?? created });
    }
  }

  /** Oldest first. */
  changedSince(at = -1): string[] {
    const since = [...this.changed].filter(([, touch]) => touch.at > at);
    return since.sort(([, a], [, b]) => a.at - b.at).map(([path]) => path);
  }

  lists(): Facts['files'] {
    const changed = this.changedSince();
    const read = [...this.read].sort(([, a], [, b]) => a - b).map(([path]) => path);
    return { changed, created: changed.filter((path) => this.changed.get(path)?.created), read, changedEarlier: [] };
  }
}
