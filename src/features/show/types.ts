// A call and its result lie in two records. Whoever reads one is told of the other.
import type { Outcome } from '../../core/model/event.ts';

export interface NamedCall {
  name: string;
  /** The path, command or question that the call was about. */
  subject: string;
  ref: string;
}

export interface ShownResult {
  outcome: Outcome | 'background';
  text: string;
  ref: string;
}

export interface Counterparts {
  /** The calls that the record makes. */
  calls: (NamedCall & { result: ShownResult | null })[];
  /** The calls whose results the record holds. */
  answers: NamedCall[];
}
