import { JAVASCRIPT_TESTS } from './javascript-tests.ts';
import { JAVASCRIPT_TOOLS } from './javascript-tools.ts';
import type { Runner } from './row.ts';

export const JAVASCRIPT: Runner[] = [...JAVASCRIPT_TESTS, ...JAVASCRIPT_TOOLS];
