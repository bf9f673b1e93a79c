// How much of a project a check covers, going by its arguments.
import { posix } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import type { Invocation, PlannedCheck } from './verdicts/plan.ts';

export interface Scope {
  /** Files, folders and names, as paths from the directory that it ran in. With none given, that directory. */
  targets: string[];
  /** Options that leave something out, with their values. */
  filters: string[];
  /** Options that bring in what a plain run leaves out. */
  extras: string[];
  /** Set for a package's script, which is not known to run those of the packages below it. */
  onlyIn?: string;
  directory: string;
}

const FILTER =
  /^(?:-[ktgmpFeE]|-(?:run|skip|pl|Dtest|only-testing|skip-testing)|--(?:f?grep|filter|package|projects?|tests?|bin|name|example|tags?|group|testsuite|spec|only|skip|exclude|ignore|deselect|shard|select|prefix|dir|cwd|manifest-path|test-?(?:name|path)[\w-]*|ignore-[\w-]+))$/i;
const FILTER_SWITCH =
  /^(?:-short|--(?:lib|bins|doc|lf|last-failed|failed|only-?failures|only-?changed|changed|staged|next-failure|stale|no-run))$/i;
const EXTRA = /^(?:-tags|--features|-c|--config)$/;
const EXTRA_SWITCH = /^(?:-race|--(?:all|workspaces?|recursive|all-features|all-targets|(?:include-)?ignored))$/;
/** These take a value that says how to run or to report, and not what. */
const SETTING =
  /^(?:-[njfoW]|-(?:count|timeout|coverprofile|destination)|--(?:reporter|format|output-format|tb|color|timeout|pool|cov|cov-report|pretty|message-format|target-dir|log-level))$|^-D$/;
/** A task's or a subcommand's name, or a part of one, that means all there is. */
const WHOLE =
  /^(?:run|run-script|exec|tests?|specs?|check|lint|build|fmt|format|all|ci|cov|coverage|once|verbose|quiet|nextest)$/;
const SEPARATE_SUITE = /e2e|integration|acceptance|smoke/;

export function scopeOf(invocation: Invocation | PlannedCheck, directory: string): Scope {
  const planned = 'name' in invocation ? invocation : undefined;
  const { program, args } = invocation.command;
  // Git's arguments are not those of its hooks.
  const words = program === 'git' ? [] : args.map(({ text }) => text);
  const scope: Scope = { targets: [], filters: [], extras: [], directory };
  const ownName = planned?.name.split(' ') ?? [];
  // What stands before the tool's own name is its wrapper's.
  const start = planned?.rows.length ? words.findIndex((word) => posix.basename(word) === ownName[0]) + 1 : 0;
  const rest = words.slice(start);
  const isGo = ownName[0] === 'go';
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, option = '', attached] = /^(-[^=:]*)(?:[=:](.*))?$/s.exec(word) ?? [];
    const withValue = (): string => `${option} ${attached ?? rest.shift()}`;
    const namesWorkspace = ownName[0] === 'npm' && /^(?:-w|--workspace)$/.test(option);
    if (FILTER.test(option) || namesWorkspace) scope.filters.push(withValue());
    else if (FILTER_SWITCH.test(option)) scope.filters.push(option);
    else if (EXTRA.test(option)) scope.extras.push(withValue());
    else if (EXTRA_SWITCH.test(option)) scope.extras.push(option);
    else if (SETTING.test(option)) withValue();
    else if (option || WHOLE.test(word) || /^\d+$/.test(word)) continue;
    else if (!ownName.includes(posix.basename(word))) scope.targets.push(pathOf(word, directory, isGo));
  }
  if (scope.targets.length === 0) scope.targets.push(pathOf('.', directory, isGo));

  const isRecursive = words.some((word) => /^(?:-r|--recursive|--workspaces|foreach)$/.test(word));
  if (ownName[0] === 'npm' && !isRecursive) scope.onlyIn = directory;

  // `test:unit` is a part of the tests, and `test:e2e` is a suite that a plain run may leave out.
  const task = planned?.kind === 'test' && planned.rows.length === 0 ? (ownName[1] ?? '') : '';
  const parts = task.split(/[:_.-]/).filter((part) => part && !WHOLE.test(part));
  scope.filters.push(...parts);
  scope.extras.push(...parts.filter((part) => SEPARATE_SUITE.test(part)));
  return scope;
}

/** Whether `wide` is the same as `narrow`, or wider. */
export function covers(wide: Scope, narrow: Scope): boolean {
  return (
    (wide.onlyIn === undefined || wide.onlyIn === narrow.directory) &&
    wide.filters.every((filter) => narrow.filters.includes(filter)) &&
    narrow.extras.every((extra) => wide.extras.includes(extra)) &&
    narrow.targets.every((target) => wide.targets.some((other) => isWithin(target, other)))
  );
}

/** One test of a file, `a.py::test_x` or `a_spec.rb:12`, lies below the file. Go enters folders only for `...`. */
function pathOf(word: string, directory: string, isGo: boolean): string {
  const written = word.replaceAll('\\', '/').replace(/::|:(?=\d+$)/g, '/');
  const path = isGo ? `${written}/*.go`.replace(/\.\.\.\/\*\.go$/, '') : written;
  return posix.join(/^(?:\/|\w:\/)/.test(path) ? '' : directory, path).replace(/(?<=.)\/$/, '');
}
