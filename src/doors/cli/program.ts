import { type HelpConfiguration, type OutputConfiguration, Command as Parser } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import type { Language } from '../../core/words/language.ts';
import type { Command } from '../../session/command/command.ts';
import { helpWords } from '../../session/command/words.ts';
import { namesAfter, pathIn, UNNAMED } from '../commands.ts';
import { addFields, fieldsOf, SHARED } from './options.ts';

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
  const operands = operandsOf(argv);
  const path = pathIn(operands);
  return { name: path.join(' ') || UNNAMED, isUnknown: operands.length > path.length && namesAfter(path).length > 0 };
}

/** Those that stand before the first option of a command's own. */
export function operandsOf(argv: string[]): string[] {
  return rootParser(undefined, SILENT).parseOptions(argv).operands;
}

/** Parses a call of one of these commands. Help and wrong calls are thrown as a `CommanderError`. */
export function parseCall(argv: string[], commands: Map<string, Command>, manner = SILENT): Call | undefined {
  const root = rootParser(commands.get(UNNAMED), manner);
  let call: Call | undefined;
  for (const [name, command] of commands) {
    const parser = name === UNNAMED ? root : addCommand(root, name, command, manner);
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
      root.error(`error: option '${option.long}' has no meaning for '${name === UNNAMED ? 'tsuzuki' : name}'`);
  }
}

function rootParser(unnamed: Command | undefined, manner: Manner): Parser {
  const say = helpWords[manner.lang];
  const root = new Parser('tsuzuki')
    .helpOption('-h, --help', say.help)
    .exitOverride()
    .configureOutput(manner.output)
    .configureHelp(manner.help ?? {});
  describe(root, unnamed, manner, SHARED);
  return root.version(manifest.version, '-V, --version', say.version);
}

function addCommand(root: Parser, name: string, command: Command, manner: Manner): Parser {
  const [first = name, second] = name.split(' ');
  const parent = second ? groupOf(root, first, manner) : root;
  const parser = parent.command(second ?? first, { hidden: !command.words });
  describe(parser, command, manner);
  return parser;
}

function groupOf(root: Parser, name: string, { groups }: Manner): Parser {
  return root.commands.find((group) => group.name() === name) ?? root.command(name).description(groups?.[name] ?? '');
}

function describe(parser: Parser, command: Command | undefined, { lang, groups }: Manner, shared = {}): void {
  const shape = { ...shared, ...command?.input.shape };
  if (!groups) {
    addFields(parser, shape, { lang });
    return;
  }
  const help = command?.words?.[lang];
  addFields(parser, shape, { lang, meanings: { ...helpWords[lang].fields, ...help?.fields } });
  parser.description(help?.summary ?? '');
}
