// Our hooks in the user's settings.json. Everything else in the file stays as it was typed.

import { applyEdits, findNodeAtLocation, type JSONPath, modify, type Node, parseTree } from 'jsonc-parser';
import manifest from '../../../hooks/hooks.json' with { type: 'json' };
import { parseJson } from '../../core/io/files.ts';
import { isObject, type JsonObject } from '../../core/io/json-lines.ts';
import { listOf } from '../fields.ts';

/** What a shell takes as plain text between double quotes. */
const QUOTED = /(?:[^"\\`$]|\\.|\$(?!\())*/.source;
const NODE = String.raw`(?:[\w./:@+-]*/)?node(?:\.exe)?|"${QUOTED}/node"`;
/** The whole command, as `install` writes it or by its bare name. One that does anything more is the user's. */
const OUR_COMMAND = new RegExp(String.raw`^(?:tsuzuki|(?:${NODE}) "(${QUOTED}/scripts/tsuzuki\.cjs)") hook$`);
// biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code expands it
const PLUGIN_ROOT = '${CLAUDE_PLUGIN_ROOT}';

export const HOOK_EVENTS = Object.keys(manifest.hooks);

/** Undefined unless the text is settings that hooks can be added to. An empty file counts as no settings. */
export function parseSettings(text: string): JsonObject | undefined {
  const settings = parseJson(text.trim() || '{}');
  if (!isObject(settings)) return undefined;
  const { hooks = {} } = settings;
  const isValid = isObject(hooks) && HOOK_EVENTS.every((event) => !(event in hooks) || Array.isArray(hooks[event]));
  return isValid ? settings : undefined;
}

/** Of two keys with one name, the client reads the last and an edit changes the first. */
export function repeatsHookKey(text: string): boolean {
  const repeats = ({ type, children = [] }: Node): boolean =>
    (type === 'object' && new Set(children.map(keyOf)).size < children.length) || children.some(repeats);
  const hooks = parseTree(text)?.children?.filter((property) => keyOf(property) === 'hooks') ?? [];
  return hooks.length > 1 || hooks.some(repeats);
}

function keyOf(property: Node): unknown {
  return property.children?.[0]?.value;
}

interface PlacedHook {
  event: string;
  group: number;
  index: number;
  command: string;
}

/** Where each of our hooks stands, with its command. */
export function ourHooks(settings: JsonObject | undefined): PlacedHook[] {
  const events = isObject(settings?.hooks) ? settings.hooks : {};
  return HOOK_EVENTS.flatMap((event) =>
    listOf(events[event]).flatMap((entry, group) =>
      listOf(isObject(entry) && entry.hooks).flatMap((hook, index) =>
        isObject(hook) && typeof hook.command === 'string' && OUR_COMMAND.test(hook.command.trim())
          ? [{ event, group, index, command: hook.command }]
          : [],
      ),
    ),
  );
}

/** The file that one of our hooks runs, unless it goes by its bare name. */
export function launcherIn(command: string): string | undefined {
  return OUR_COMMAND.exec(command.trim())?.[1]?.replace(/\\(["$`])/g, '$1');
}

export function withoutOurHooks(text: string): string {
  return ourHooks(parseSettings(text)).reduceRight(withoutHook, text);
}

function withoutHook(text: string, { event, group, index }: PlacedHook): string {
  const events = parseSettings(text)?.hooks as Record<string, { hooks: unknown[] }[]>;
  // The hook goes, and with it each container that held nothing else.
  const levels: [JSONPath, number | undefined][] = [
    [['hooks', event, group, 'hooks', index], events[event]?.[group]?.hooks.length],
    [['hooks', event, group], events[event]?.length],
    [['hooks', event], Object.keys(events).length],
  ];
  const [path] = levels.find(([, siblings]) => siblings !== 1) ?? [['hooks']];
  return removed(text, path);
}

// jsonc-parser cuts a list's last item one character short unless white space follows it.
function removed(text: string, path: JSONPath): string {
  const tree = parseTree(text);
  const item = tree && findNodeAtLocation(tree, path);
  const [before, last] = item?.parent?.type === 'array' ? (item.parent.children?.slice(-2) ?? []) : [];
  if (!before || !last || last !== item) return edited(text, path, undefined);
  return text.slice(0, before.offset + before.length) + text.slice(last.offset + last.length);
}

/** A hook that is there already keeps its place, its matcher and its time limit. */
export function withOurHooks(text: string, node: string, program: string): string {
  const root = program.replaceAll('\\', '/').replace(/["$`]/g, '\\$&');
  let settings = text.trim() ? text : '{}\n';
  for (const [event, groups] of Object.entries(manifest.hooks)) {
    for (const group of groups) {
      const hooks = group.hooks.map((hook) => ({
        ...hook,
        command: hook.command.replace(`node "${PLUGIN_ROOT}`, () => `${node} "${root}`),
      }));
      const [first, ...repeats] = ourHooks(parseSettings(settings)).filter((hook) => hook.event === event);
      settings = repeats.reduceRight(withoutHook, settings);
      settings = first
        ? edited(settings, ['hooks', event, first.group, 'hooks', first.index, 'command'], hooks[0]?.command)
        : edited(settings, ['hooks', event, -1], { ...group, hooks });
    }
  }
  return settings;
}

function edited(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length, keepLines: false };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}
