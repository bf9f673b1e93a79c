import type { NameKind } from '../../../clients/client-setup.ts';
import type { Config } from '../../../core/config/types.ts';

export interface Finding {
  /** What was checked. It is the same in every language and release. */
  id: string;
  /** The client whose records were surveyed, and the names in them that are neither read nor known as noise. */
  client?: string;
  unknown?: Record<NameKind, string[]>;
  message: string;
  /** Present if this is a problem. */
  fix?: string;
}

export interface Diagnosis {
  version: string;
  paths: Record<string, string>;
  config: Config;
  findings: Finding[];
}
