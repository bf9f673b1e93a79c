// Our hooks in a client's settings. Everything else in the file stays as it was typed.

import { isDeepStrictEqual } from 'node:util';
import { type JSONPath, stripComments } from 'jsonc-parser';
import { ifReadable, parseJson, readText } from '../core/io/files.ts';
import { isObject, type JsonObject } from '../core/io/json-lines.ts';
import type { HookFacts, HookSettings, Registration } from './client-setup.ts';
import { listOf } from './fields.ts';
import { hasComment, holdsOneItem, repeatsKeyIn, withoutValue, withValue } from './json-edits.ts';

/** How a client writes hooks down. Each client's `hooks.ts` supplies it. */
export interface HookFormat extends HookFacts {
  /** For each event, the item that goes into its list. `run` is the command up to and including `hook`. */
  entries(run: string): Record<string, Entry>;
  /** Its lists hold the hooks themselves, not groups of them. */
  isFlat?: boolean;
  allowsComments?: boolean;
  /** For a file that is only for hooks: what it holds when it has none. It is then removed. */
  blank?: JsonObject;
  /** Whether these settings enable a plugin that takes the place of all that `install` adds. */
  enablesPlugin?(settings: JsonObject): boolean;
  disabledBy(layers: SettingsLayer[]): Registration['disabledBy'];
}

interface Hook extends JsonObject {
  command: string;
}
type Entry = Hook | { matcher?: string; hooks: Hook[] };

export interface SettingsLayer {
  path: string;
  /** Undefined if the file is not valid. */
  settings: JsonObject | undefined;
}

interface PlacedHook {
  event: string;
  path: JSONPath;
  command: string;
}

/** What a shell takes as plain text between double quotes. */
const QUOTED = /(?:[^"\\`$]|\\.|\$(?!\())*/.source;
const NODE = String.raw`(?:[\w./:@+-]*/)?node(?:\.exe)?|"${QUOTED}/node"`;
/** The whole command, as `install` writes it or by its bare name. One that does anything more is the user's. */
const OUR_COMMAND = new RegExp(
  String.raw`^(?:tsuzuki|(?:${NODE}) "(${QUOTED}/scripts/tsuzuki\.cjs)") hook(?: --client [a-z-]+)?$`,
);

export function hookSettings(format: HookFormat): HookSettings {
  return {
    ...format,
    events: eventsOf(format),
    registration: (checkout) => registrationIn(format, layersOf(format, checkout)),
    edit: (text) => settingsEdit(format, text),
  };
}

export function layersOf(format: HookFormat, checkout: string): SettingsLayer[] {
  return format.files(checkout).map((path) => ({
    path,
    settings: parseSettings(format, ifReadable(() => readText(path)) ?? ''),
  }));
}

/** Claude Code and Copilot CLI have the same switch. */
export function disablingAllHooks(layers: SettingsLayer[]): Registration['disabledBy'] {
  const layer = layers.find(({ settings }) => settings?.disableAllHooks === true);
  return layer && { path: layer.path, setting: 'disableAllHooks' };
}

function eventsOf(format: HookFormat): string[] {
  return Object.keys(format.entries(''));
}

/** Undefined unless the text is settings that hooks can be added to. An empty file counts as no settings. */
function parseSettings(format: HookFormat, text: string): JsonObject | undefined {
  const settings = text.trim() ? parseJson(format.allowsComments ? stripComments(text) : text.trim()) : {};
  if (!isObject(settings)) return undefined;
  const { hooks = {} } = settings;
  const isValid =
    isObject(hooks) && eventsOf(format).every((event) => !(event in hooks) || Array.isArray(hooks[event]));
  return isValid ? settings : undefined;
}

function registrationIn(format: HookFormat, layers: SettingsLayer[]): Registration {
  return {
    brokenSettings: layers.flatMap(({ path, settings }) => (settings ? [] : [path])),
    disabledBy: format.disabledBy(layers),
    hooks: layers
      .flatMap(({ settings }) => ourHooks(format, settings))
      .map(({ event, command }) => ({ event, launcher: launcherIn(command) })),
  };
}

function settingsEdit(format: HookFormat, text: string): ReturnType<HookSettings['edit']> {
  const settings = parseSettings(format, text);
  if (!settings) return 'invalid';
  if (repeatsKeyIn(text, 'hooks')) return 'repeatedKey';
  const checked = (changed: string): string => {
    const result = parseSettings(format, changed);
    if (!result) throw new Error(`${format.userFile} could not be edited safely, so nothing was changed`);
    return isDeepStrictEqual(result, settings) ? text : changed;
  };
  const rest = checked(withoutHooks(format, text, ourHooks(format, settings)));
  return {
    hasPlugin: format.enablesPlugin?.(settings) ?? false,
    withHooks: (node, program) => checked(withOurHooks(format, text, node, program)),
    withoutHooks: rest,
    holdsNothingElse: isDeepStrictEqual(parseSettings(format, rest), format.blank),
  };
}

/** Where each of our hooks stands, with its command. */
function ourHooks(format: HookFormat, settings: JsonObject | undefined): PlacedHook[] {
  const events = isObject(settings?.hooks) ? settings.hooks : {};
  return eventsOf(format).flatMap((event) => {
    const placed = (hook: unknown, ...path: JSONPath): PlacedHook[] =>
      isObject(hook) && typeof hook.command === 'string' && OUR_COMMAND.test(hook.command.trim())
        ? [{ event, path: ['hooks', event, ...path], command: hook.command }]
        : [];
    return listOf(events[event]).flatMap((entry, place) =>
      format.isFlat
        ? placed(entry, place)
        : listOf(isObject(entry) && entry.hooks).flatMap((hook, index) => placed(hook, place, 'hooks', index)),
    );
  });
}

/** The file that one of our hooks runs, unless it goes by its bare name. */
function launcherIn(command: string): string | undefined {
  return OUR_COMMAND.exec(command.trim())?.[1]?.replace(/\\(["$`])/g, '$1');
}

/** A hook goes, and with it each container that held nothing else. */
function withoutHooks(format: HookFormat, text: string, hooks: PlacedHook[]): string {
  return hooks.reduceRight((rest, { path }) => {
    const [entry, event] = [path.slice(0, 3), path.slice(0, 2)];
    const isShared = !format.isFlat && (!holdsOneItem(rest, path.slice(0, -1)) || hasComment(rest, entry));
    if (isShared) return withoutValue(rest, path);
    return withoutValue(rest, [entry, event].find((item) => !holdsOneItem(rest, item.slice(0, -1))) ?? ['hooks']);
  }, text);
}

/** A hook that is there already keeps its place, its matcher and its time limit. */
function withOurHooks(format: HookFormat, text: string, node: string, program: string): string {
  const root = program.replaceAll('\\', '/').replace(/["$`]/g, '\\$&');
  let settings = text.trim() ? text : `${JSON.stringify(format.blank ?? {})}\n`;
  for (const [key, value] of Object.entries(format.blank ?? {}))
    if (parseSettings(format, settings)?.[key] === undefined) settings = withValue(settings, [key], value);
  for (const [event, entry] of Object.entries(format.entries(`${node} "${root}/scripts/tsuzuki.cjs" hook`))) {
    const command = 'command' in entry ? entry.command : entry.hooks[0]?.command;
    const [first, ...repeats] = ourHooks(format, parseSettings(format, settings)).filter(
      (hook) => hook.event === event,
    );
    settings = withoutHooks(format, settings, repeats);
    settings = first
      ? withValue(settings, [...first.path, 'command'], command)
      : withValue(settings, ['hooks', event, -1], entry);
  }
  return settings;
}
