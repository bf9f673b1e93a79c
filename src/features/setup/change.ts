import { removeSafely, writeSafely } from '../../core/io/write.ts';
import type { SetupReport, SetupStep } from './types.ts';

/** Part of an installation. All are worked out before the first is made, so a refusal leaves all as it was. */
export interface Change {
  /** What the user is told. */
  step?: SetupStep;
  apply?(): void;
}

export interface SetupOptions {
  dryRun: boolean;
  /** Is given the steps that were taken before a failure, as no report follows one. */
  onFailure(taken: SetupStep[]): void;
}

export function writing(path: string, text: string): Change {
  return { step: { action: 'write', path }, apply: () => writeSafely(path, text) };
}

export function removal(path: string): Change {
  return { step: { action: 'remove', path }, apply: () => removeSafely(path) };
}

export function stillUsed(path: string, user: string): Change {
  return { step: { action: 'keepUsed', path, user } };
}

export function carryOut(
  changes: Change[],
  { dryRun, onFailure }: SetupOptions,
): Pick<SetupReport, 'dryRun' | 'steps' | 'hasChanges'> {
  const steps: SetupStep[] = [];
  try {
    for (const { step, apply } of changes) {
      if (!dryRun) apply?.();
      if (step) steps.push(step);
    }
  } catch (error) {
    onFailure(steps);
    throw error;
  }
  return { dryRun, steps, hasChanges: changes.some(({ step, apply }) => step && apply) };
}
