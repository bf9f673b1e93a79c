import { type HelpConfiguration, type OutputConfiguration, Command as Parser } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import type { Language } from '../../core/words/language.ts';
import type { Command } from '../../session/command/command.ts';
import { flag, limit, OUTPUT, query, SCOPE, session, spelt } from '../../session/command/fields.ts';
import { helpWords } from '../../session/command/words.ts';
import { COMMANDS } from '../commands.ts';
import { addFields, fieldsOf } from './options.ts';

/** These have no name on the command line: they are `tsuzuki` and `tsuzuki --list`. */
export const UNNAMED = ['brief', 'list'];

/** These may stand before or after the name of a command that takes them. */
const SHARED = { query, list: spelt(flag(), { conflicts: 'session' }), session, limit, ...SCOPE, ...OUTPUT };

/** Every command takes these. A skill names its own session with `--exclude` in each of its calls. */
const UNIVERSAL = ['lang', 'exclude'];

export interface Manner {
  lang: Language;
  output: OutputConfiguration;
  help?: HelpConfiguration;
  /** The summary of each group of commands, such as `memory`. Without it, the parser is built with no help. */
  groups?: Record<string, string>;
}

export interface Call {
  name: string;
  command: Command;
  fields: Record<string, unknown>;
}

const SILENT: Manner = { lang: 'en', output: { writeOut() {}, writeErr() {} } };

/** The name in the table, or of the group, that these arguments call. It loads no command. */
export function calledName(argv: string[]): { name: string; isUnknown: boolean } {
  const probe = rootParser([], SILENT);
  const { operands } = probe.parseOptions(argv);
  const [first = '', second] = operands;
  const named = Object.keys(COMMANDS).filter((name) => !UNNAMED.includes(name));
  if (named.includes(`${first} ${second}`)) return { name: `${first} ${second}`, isUnknown: false };
  if (named.some((name) => name.split(' ')[0] === first)) return { name: first, isUnknown: false };
  return { name: probe.opts().list ? 'list' : 'brief', isUnknown: operands.length > 0 };
}

/** Parses a call of one of these commands. Help and wrong calls are thrown as a `CommanderError`. */
export function parseCall(argv: string[], commands: Map<string, Command>, manner = SILENT): Call | undefined {
  const unnamed = UNNAMED.flatMap((name) => commands.get(name) ?? []);
  const root = rootParser(unnamed, manner);
  let call: Call | undefined;
  for (const [name, command] of commands) {
    const parser = UNNAMED.includes(name) ? root : addCommand(root, name, command, manner);
    parser.action(() => {
      refuseUnused(root, name, command);
      call = { name, command, fields: fieldsOf(parser) };
    });
  }
  root.parse(argv, { from: 'user' });
  return call;
}

/** An option that is ignored would mislead a script, as `--json` would that prints text. */
function refuseUnused(root: Parser, name: string, { input }: Command): void {
  const taken = [...Object.keys(input.shape), ...UNIVERSAL, ...(name === 'list' ? ['list'] : [])];
  for (const option of root.options) {
    const field = option.attributeName();
    if (root.getOptionValueSource(field) === 'cli' && !taken.includes(field))
      root.error(
        `error: option '${option.long}' has no meaning for '${UNNAMED.includes(name) ? usageOf(name) : name}'`,
      );
  }
}

function usageOf(unnamed: string): string {
  return unnamed === 'list' ? 'tsuzuki --list' : 'tsuzuki';
}

function rootParser(unnamed: Command[], manner: Manner): Parser {
  const say = helpWords[manner.lang];
  const root = new Parser('tsuzuki')
    .version(manifest.version, '-V, --version', say.version)
    .helpOption('-h, --help', say.help)
    .exitOverride()
    .configureOutput(manner.output)
    .configureHelp(manner.help ?? {})
    .showHelpAfterError(say.afterError);
  describe(root, unnamed, manner, SHARED);
  return root;
}

function addCommand(root: Parser, name: string, command: Command, manner: Manner): Parser {
  const [first = name, second] = name.split(' ');
  const parent = second ? groupOf(root, first, manner) : root;
  const parser = parent.command(second ?? first, { hidden: !command.words });
  describe(parser, [command], manner);
  return parser;
}

function groupOf(root: Parser, name: string, { lang, groups }: Manner): Parser {
  return (
    root.commands.find((group) => group.name() === name) ??
    root
      .command(name)
      .description(groups?.[name] ?? '')
      .helpCommand('help [command]', helpWords[lang].helpCommand)
  );
}

function describe(parser: Parser, commands: Command[], { lang, groups }: Manner, shared = {}): void {
  const shape = Object.assign({}, shared, ...commands.map(({ input }) => input.shape));
  if (!groups) {
    addFields(parser, shape, { lang });
    return;
  }
  const say = helpWords[lang];
  const helps = commands.flatMap(({ words }) => words?.[lang] ?? []);
  addFields(parser, shape, { lang, meanings: Object.assign({}, say.fields, ...helps.map(({ fields }) => fields)) });
  parser.description(helps[0]?.summary ?? '');
  const examples = commands.flatMap((command) => command.examples ?? []);
  if (examples.length > 0)
    parser.addHelpText('after', ['', say.examples, ...examples.map((line) => `  ${line}`)].join('\n'));
}
