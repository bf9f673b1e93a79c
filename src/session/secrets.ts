// Learns a session's secrets while it is read, since the step that gives one away is seldom among those shown.

import type { Event, Result } from '../core/model/event.ts';
import { fetchedValues, fetchesOf, PRINTS_ITS_WORDS, type Printed } from '../core/secrets/fetched.ts';
import type { Redactor } from '../core/secrets/redactor.ts';
import { readShell, type ShellCommand } from '../core/shell/commands.ts';
import { printable } from '../core/text/text.ts';

/** Spares most commands a closer look. */
const MAY_FETCH = /pass|pw|secret|token|key|cred|auth|salt|_pat\b|psk|vault|\b(?:op|rbw) /i;
/** It sets something, on a line short enough to be no script. */
const MAY_STORE = /^(?=.{0,1000}$).*?(?:\b[A-Z_]{4,40}=|\b(?:set|put|create|login)\b)/s;
/** Its output lists settings, which the rules judge name by name. */
const LISTS_SETTINGS =
  /(?:^|[\s/\\;&|])(?:\.env[\w.]*|printenv|env|\.(?:npm|net|pypi)rc|credentials|secrets?\.\w+)(?:$|[\s;&|"'])/;
const SILENT = /^(?:cd|pushd|popd|export|source|\.|set|unset|true|sleep|test|\[\[?|mkdir|chmod|)$/;
/** These pass on what they are given, or a part of it. */
const FILTER = /^(?:base64|tr|cut|head|tail|jq|yq|sed|awk|cat|tee|xargs|grep)$/;
const SEARCH = /^(?:[ef]?grep|rg|sed|awk)$/;
const PICKS_A_FIELD = /^(?:cut|awk|sed)$/;
/** What reads a file puts a number before each line. */
const LINE_NUMBER = /^ *\d+(?:[\t→]|[|:] )/gm;

export function learnFrom(event: Event, redactor: Redactor): void {
  if (event.kind === 'request') redactor.learn(event.text);
  else if (event.kind === 'result' && !event.background) learnFromResult(event, redactor);
}

function learnFromResult({ call: { action }, outcome, output }: Result, redactor: Redactor): void {
  if (action.type !== 'command' && action.type !== 'read') return;
  const isRead = action.type === 'read';
  const subject = isRead ? action.path : action.command;
  let printed: Printed[] = [];
  if (MAY_FETCH.test(subject)) {
    printed = isRead ? fetchesOf(['cat', subject]) : printedBy(readShell(subject));
    if (!isRead && MAY_STORE.test(subject)) redactor.learn(subject);
  }
  const fetches = printed.some((item) => typeof item === 'object');
  if (!fetches && !LISTS_SETTINGS.test(subject)) return;
  const text = printable(output());
  const lines = isRead ? text.replace(/<([\w-]+)>[^<]*<\/\1>(?<!content>)|^<\/?\w+>$|^\(End of file.*/gm, '') : text;
  const bare = isRead ? lines.replace(LINE_NUMBER, '') : lines;
  redactor.learn(bare);
  for (const value of fetchedValues(printed, bare, outcome === 'ok')) redactor.learnFetched(value);
}

function printedBy(commands: readonly ShellCommand[]): Printed[] {
  const printed: Printed[] = [];
  let pipeline: ShellCommand[] = [];
  for (const command of commands) {
    if (command.captured) continue;
    pipeline.push(command);
    if (command.next === '|') continue;
    printed.push(...printedByPipeline(pipeline));
    pipeline = [];
  }
  return printed;
}

function printedByPipeline(pipeline: ShellCommand[]): Printed[] {
  const [first, ...filters] = pipeline;
  if (!first || SILENT.test(first.program)) return [];
  if (pipeline.at(-1)?.redirections.some(({ operator }) => /^[1&]?>>?$/.test(operator))) return [];
  const texts = ({ args }: ShellCommand): string[] => args.map(({ text }) => text);
  if (pipeline.length === 1 && PRINTS_ITS_WORDS.test(first.program) && !/[$%`]/.test(texts(first).join()))
    return [texts(first).join(' ')];
  const lastSource = pipeline.findLastIndex(({ program }) => !FILTER.test(program));
  // `grep NAME .env | cut -d= -f2` asks for what it searches for.
  const picks = filters.some(({ program }) => PICKS_A_FIELD.test(program));
  const fetches = pipeline.slice(Math.max(0, lastSource)).flatMap((command) => {
    if (SEARCH.test(command.program)) return picks ? fetchesOf(['get', ...texts(command)]) : [];
    const [, substituted] = /^\$\((.*)\)$/.exec(texts(command).join(' ')) ?? [];
    if (substituted && PRINTS_ITS_WORDS.test(command.program)) return fetchesOf(substituted.split(' '));
    return fetchesOf([command.program, ...texts(command)]);
  });
  return fetches.length > 0 ? fetches : [undefined];
}
