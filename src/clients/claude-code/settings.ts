// Our hooks in the user's settings.json. Everything else in the file stays as it was typed.

import { applyEdits, findNodeAtLocation, type JSONPath, modify, parseTree } from 'jsonc-parser';
import manifest from '../../../hooks/hooks.json' with { type: 'json' };
import { parseJson } from '../../io/files.ts';
import { isObject, type JsonObject } from '../../io/json-lines.ts';
import { listOf } from '../fields.ts';

const OUR_COMMAND = /tsuzuki(?:\.cjs)?["']? hook\s*$/;
// biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code expands it
const PLUGIN_ROOT = '${CLAUDE_PLUGIN_ROOT}';

export const HOOK_EVENTS = Object.keys(manifest.hooks);

/** Undefined unless the text is settings that hooks can be added to. An empty file counts as no settings. */
export function parseSettings(text: string): JsonObject | undefined {
  const settings = parseJson(text.trim() || '{}');
  if (!isObject(settings)) return undefined;
  const { hooks = {} } = settings;
  return isObject(hooks) && HOOK_EVENTS.every((event) => Array.isArray(hooks[event] ?? [])) ? settings : undefined;
}

/** Where each of our hooks stands, with its command. */
export function ourHooks(
  settings: JsonObject | undefined,
): { event: string; group: number; index: number; command: string }[] {
  return Object.entries(isObject(settings?.hooks) ? settings.hooks : {}).flatMap(([event, groups]) =>
    listOf(groups).flatMap((entry, group) =>
      listOf(isObject(entry) && entry.hooks).flatMap((hook, index) =>
        isObject(hook) && typeof hook.command === 'string' && OUR_COMMAND.test(hook.command)
          ? [{ event, group, index, command: hook.command }]
          : [],
      ),
    ),
  );
}

export function withoutOurHooks(text: string): string {
  const settings = parseSettings(text);
  const hook = ourHooks(settings).at(-1);
  if (!hook) return text;
  const { event, group, index } = hook;
  const events = settings?.hooks as Record<string, { hooks: unknown[] }[]>;
  // The hook goes, and with it each container that held nothing else.
  const levels: [JSONPath, number | undefined][] = [
    [['hooks', event, group, 'hooks', index], events[event]?.[group]?.hooks.length],
    [['hooks', event, group], events[event]?.length],
    [['hooks', event], Object.keys(events).length],
  ];
  const [path] = levels.find(([, siblings]) => siblings !== 1) ?? [['hooks']];
  return withoutOurHooks(removed(text, path));
}

// jsonc-parser cuts a list's last item one character short unless white space follows it.
function removed(text: string, path: JSONPath): string {
  const tree = parseTree(text);
  const item = tree && findNodeAtLocation(tree, path);
  const [before, last] = item?.parent?.type === 'array' ? (item.parent.children?.slice(-2) ?? []) : [];
  if (!before || !last || last !== item) return edited(text, path, undefined);
  return text.slice(0, before.offset + before.length) + text.slice(last.offset + last.length);
}

export function withOurHooks(text: string, program: string): string {
  const root = program.replaceAll('\\', '/').replace(/["$`]/g, '\\$&');
  let settings = withoutOurHooks(text.trim() ? text : '{}\n');
  for (const [event, groups] of Object.entries(manifest.hooks)) {
    for (const group of groups) {
      const hooks = group.hooks.map((hook) => ({ ...hook, command: hook.command.replace(PLUGIN_ROOT, () => root) }));
      settings = edited(settings, ['hooks', event, -1], { ...group, hooks });
    }
  }
  return settings;
}

function edited(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length, keepLines: false };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}
