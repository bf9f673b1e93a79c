import type { Price } from '../model/usage.ts';

export interface Config {
  budget: number;
  lang: 'auto' | 'en' | 'ja';
  redact: boolean;
  hooks: {
    maxBytes: number;
    compact: { enabled: boolean; messages: number; characters: number };
    startup: { enabled: boolean };
    prompt: { enabled: boolean };
  };
  memory: { location: 'home' | 'project'; autoSync: boolean; syncSessions: boolean | 'with-changes' };
  journal: {
    enabled: boolean;
    cooldownMinutes: number;
    minMessages: number;
    summarizer: 'off' | 'claude' | 'codex';
    model: string;
  };
  archive: { auto: boolean };
  prices: Record<string, Price>;
}

export const DEFAULTS: Config = {
  budget: 12_000,
  lang: 'auto',
  redact: true,
  hooks: {
    maxBytes: 9000,
    compact: { enabled: true, messages: 100, characters: 3000 },
    startup: { enabled: true },
    prompt: { enabled: false },
  },
  memory: { location: 'home', autoSync: false, syncSessions: false },
  journal: { enabled: true, cooldownMinutes: 10, minMessages: 6, summarizer: 'off', model: '' },
  archive: { auto: false },
  prices: {},
};

/** A briefing grows to this unless the budget is set. Claude Code passes this much to the model whole. */
export const LARGEST_BRIEFING = 28_000;
/** Below this, not even the ending and the last request fit. */
export const LEAST_BUDGET = 500;

/** Something in a configuration file that was left out. */
export type ConfigProblem = { file: string } & (
  | { type: 'unreadable'; reason: string }
  | { type: 'syntax'; line: number }
  | { type: 'key' | 'value'; key: string; allowed: string }
  | { type: 'untrusted'; key: string }
);
