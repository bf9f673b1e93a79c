import { C } from './c.ts';
import { DOTNET } from './dotnet.ts';
import { ELIXIR } from './elixir.ts';
import { GO } from './go.ts';
import { JAVASCRIPT_TESTS } from './javascript-tests.ts';
import { JAVASCRIPT_TOOLS } from './javascript-tools.ts';
import { JVM } from './jvm.ts';
import { PHP } from './php.ts';
import { PYTHON } from './python.ts';
import type { Runner } from './row.ts';
import { RUBY } from './ruby.ts';
import { RUST } from './rust.ts';
import { SHELL } from './shell.ts';
import { SWIFT } from './swift.ts';

/** Where two rows match a line and the command names neither, the earlier one has it. */
export const RUNNERS: Runner[] = [
  JAVASCRIPT_TESTS,
  JAVASCRIPT_TOOLS,
  PYTHON,
  GO,
  RUST,
  JVM,
  RUBY,
  PHP,
  DOTNET,
  SWIFT,
  ELIXIR,
  C,
  SHELL,
].flat();

export function isKnownTool(name: string): boolean {
  return RUNNERS.some(({ tool }) => tool === name);
}
