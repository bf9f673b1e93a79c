// The text of an installed skill, and how to tell whether the user has edited it.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Claude Code expands these
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { ClientSetup } from '../../clients/client-setup.ts';
import { LAUNCHER } from './places.ts';

const SKILL_FOLDER = '${CLAUDE_SKILL_DIR}';
const VARIABLE_NOTE = /^If that path still begins with a variable.*\n\n/m;
const PERMISSION = /^allowed-tools: .*\n/m;
const OWN_SESSION = ' --exclude "${CLAUDE_SESSION_ID}"';
const STAMP = /^<!-- tsuzuki install ([0-9a-f]{16}) -->$/m;

/** With full paths, which every client can use, and a last line that holds the digest of the rest. */
export function installedText(source: string, node: string, program: string, readers: ClientSetup[]): string {
  const root = program.replaceAll('\\', '/');
  let text = plain(source).replace(VARIABLE_NOTE, '');
  if (!readers.every(({ hasRichSkills }) => hasRichSkills)) text = text.replaceAll(OWN_SESSION, '');
  if (!readers.some(({ hasRichSkills }) => hasRichSkills)) text = text.replace(PERMISSION, '');
  text = text.replaceAll(`node "${SKILL_FOLDER}/${LAUNCHER}"`, () => `${node} "${root}/${LAUNCHER}"`);
  return `${text}\n<!-- tsuzuki install ${digest(text)} -->\n`;
}

export function stampOf(text: string): string | undefined {
  return STAMP.exec(text)?.[1];
}

export function isOurSkill(text: string): boolean {
  return text.includes(LAUNCHER) || STAMP.test(text);
}

export function isEdited(text: string, source: string): boolean {
  const stamp = stampOf(text);
  if (stamp) return digest(text.replace(STAMP, '')) !== stamp;
  return digest(text) !== digest(source);
}

/** The program that a skill runs. One that another tool copied from the repository looks for the installed program. */
export function launcherOf(text: string, program: string): string | undefined {
  const root = rootIn(text);
  return root && join(root === SKILL_FOLDER ? program : root, LAUNCHER);
}

function rootIn(text: string): string | undefined {
  return /node(?:\.exe|")? "([^"\n]+)\/scripts\/tsuzuki\.cjs"/.exec(text)?.[1];
}

export function digest(text: string): string {
  return createHash('sha256')
    .update(`${plain(text).trimEnd()}\n`)
    .digest('hex')
    .slice(0, 16);
}

function plain(text: string): string {
  return text.replaceAll('\r\n', '\n');
}
