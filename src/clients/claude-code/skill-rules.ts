// The rules in Claude Code's settings that let the model use a skill without asking.
import { parseJson } from '../../core/io/files.ts';
import { isObject } from '../../core/io/json-lines.ts';
import type { SkillRules } from '../client-setup.ts';
import { holdsOneItem, repeatsKeyIn, withoutValue, withValue } from '../json-edits.ts';

const LIST = ['permissions', 'allow'];
const EVERY_SKILL = 'Skill';

export const claudeCodeSkillRules: SkillRules = {
  missing(text, skills, hasPlugin) {
    const allowed = allowedIn(text);
    const rules = skills.map((name) => `Skill(${hasPlugin ? 'tsuzuki:' : ''}${name})`);
    return allowed && rules.filter((rule) => !allowed.includes(rule) && !allowed.includes(EVERY_SKILL));
  },
  withRules: (text, rules) =>
    rules.reduce((rest, rule) => withValue(rest, [...LIST, -1], rule), text.trim() ? text : '{}\n'),
  withoutRules: (text, rules) => rules.reduce(withoutRule, text),
};

/** Undefined if the list cannot be edited. */
function allowedIn(text: string): unknown[] | undefined {
  const settings = text.trim() ? parseJson(text.trim()) : {};
  if (!isObject(settings) || repeatsKeyIn(text, 'permissions')) return undefined;
  const { permissions = {} } = settings;
  if (!isObject(permissions)) return undefined;
  const { allow = [] } = permissions;
  return Array.isArray(allow) ? allow : undefined;
}

/** A rule goes, and with it each container that held nothing else. */
function withoutRule(text: string, rule: string): string {
  const index = allowedIn(text)?.indexOf(rule) ?? -1;
  if (index < 0) return text;
  const path = [[...LIST, index], LIST].find((item) => !holdsOneItem(text, item.slice(0, -1)));
  return withoutValue(text, path ?? ['permissions']);
}
