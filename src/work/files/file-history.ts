import type { Call, Event, Result } from '../../core/model/event.ts';

/** `discards`: git put back its own version. */
export type ShellEffect = 'changes' | 'discards' | 'removes';

export interface FileStep {
  call: Call;
  /** Undefined for an edit that was cut off. */
  result: Result | undefined;
  effect?: ShellEffect;
}

const REWRITES =
  /\b(?:sed|perl)\b[^|;&\n]{0,300} -\w{0,9}i|\b(?:tee|mv|cp|patch|fmt|format|black|gofmt|rustfmt)\b|--(?:write|fix)\b|\bgit (?:checkout|restore|apply)\b|\bwrite(?:_text|File\w*)?\(/;

/** One conversation's calls that read, edited or may have rewritten files of one name or, with none, any file. */
export class FileHistory {
  private readonly byCall = new Map<Call, FileStep>();
  private readonly name: string;

  constructor(name = '') {
    this.name = name.normalize('NFC').toLowerCase();
  }

  take(event: Event): void {
    if (event.kind === 'call' && event.action.type === 'edit' && this.concerns(event)) {
      this.byCall.set(event, { call: event, result: undefined });
    }
    if (event.kind !== 'result' || !this.concerns(event.call)) return;
    const { call, outcome } = event;
    if (outcome === 'stopped' || outcome === 'lost') return;
    // Taken out first, so that parallel calls stand in the order that they ran.
    this.byCall.delete(call);
    if (outcome === 'ok' || (outcome === 'failed' && call.action.type === 'command'))
      this.byCall.set(call, { call, result: event });
  }

  steps(): FileStep[] {
    return [...this.byCall.values()];
  }

  private concerns({ action }: Call): boolean {
    if (action.type === 'read' || action.type === 'edit')
      return action.path.normalize('NFC').toLowerCase().endsWith(this.name);
    if (action.type !== 'command') return false;
    if (!this.name) return true;
    const command = action.command.toLowerCase();
    if (!command.includes(this.name)) return false;
    const redirected = command.match(/>\s*(?:"[^"]*"|'[^']*'|\S+)/g) ?? [];
    return redirected.some((target) => target.includes(this.name)) || REWRITES.test(action.command);
  }
}
