import type { Event } from '../model/event.ts';

export interface Touch {
  at: number;
  created: boolean;
}

/** The files that were changed or read with a file tool, each with the place of its last touch. */
export class Files {
  readonly changed = new Map<string, Touch>();
  readonly read = new Map<string, number>();

  take(event: Event): void {
    if (event.kind !== 'result' || event.outcome !== 'ok') return;
    const { action } = event.call;
    if (action.type === 'read') this.read.set(action.path, event.at);
    if (action.type !== 'edit') return;
    const created = this.changed.get(action.path)?.created ?? event.created ?? false;
    this.changed.set(action.path, { at: event.at, created });
  }

  /** Adds a subagent's changes, which the parent's timeline has at `at`. */
  adopt(other: Files, at: number): void {
    for (const [path, { created }] of other.changed) {
      const own = this.changed.get(path);
      this.changed.set(path, { at: Math.max(at, own?.at ?? 0), created: own?.created ?? created });
    }
  }

  /** Oldest first. */
  changedSince(at = -1): string[] {
    const since = [...this.changed].filter(([, touch]) => touch.at > at);
    return since.sort(([, a], [, b]) => a.at - b.at).map(([path]) => path);
  }

  lists(): { changed: string[]; created: string[]; read: string[] } {
    const changed = this.changedSince();
    const read = [...this.read].sort(([, a], [, b]) => a - b).map(([path]) => path);
    return { changed, created: changed.filter((path) => this.changed.get(path)?.created), read };
  }
}
