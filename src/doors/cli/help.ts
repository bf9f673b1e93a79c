// The layout of the help. The parser's own has the options first, and one column for the whole page.
import type { Help, HelpConfiguration, Option, Command as Parser } from 'commander';
import type { Screen } from '../../core/screen/types.ts';
import type { Language } from '../../core/words/language.ts';
import type { Command } from '../../session/command/command.ts';
import { OUTPUT, SCOPE } from '../../session/command/fields.ts';
import { TOPICS } from '../commands.ts';
import { pageWords } from './help-words.ts';

type Row = [term: string, description: string];
type Section = [title: string, rows: Row[]];

/** A short list of options is easier to read in one piece. */
const MOST_UNGROUPED = 8;

export function helpLayout(commands: Map<string, Command>, lang: Language, screen?: Screen): HelpConfiguration {
  const say = pageWords[lang];
  return {
    styleTitle: (text) => screen?.paint([{ text, style: 'heading' }]) ?? text,
    styleCommandText: (text) => screen?.paint([{ text, style: 'command' }]) ?? text,
    formatHelp(parser, help) {
      const name = help.commandUsage(parser).replace(/^tsuzuki | [[<].*/g, '');
      const examples = parser.parent ? (commands.get(name)?.examples ?? []) : say.firstExamples;
      const tables = parser.parent ? commandTables(parser, help, lang) : firstTables(parser, help, lang);
      const wrapped = (text: string): string => help.boxWrap(text, help.helpWidth ?? 80);
      const paragraphs = [
        `${help.styleTitle(say.usage)} ${help.commandUsage(parser)}`,
        wrapped(say.sentence(parser.description())),
        ...tables.flatMap((sections) => table(sections, help)),
        ...table([[say.examples, examples.map((line) => [line, ''])]], help),
        ...(parser.commands.length > 0 ? [wrapped(say.more(parser.parent ? `${name} ` : ''))] : []),
      ];
      return `${paragraphs.join('\n\n')}\n`;
    },
  };
}

/** For `tsuzuki --help`: the main uses, the other commands by topic, and the options. */
function firstTables(root: Parser, help: Help, lang: Language): Section[][] {
  const say = pageWords[lang];
  const topics = Object.entries(say.topics).map(([topic, title]): Section => {
    const names = Object.keys(TOPICS[topic as keyof typeof say.topics]).map((name) => name.split(' ')[0]);
    return [
      title,
      help
        .visibleCommands(root)
        .filter((one) => names.includes(one.name()))
        .map(commandRow),
    ];
  });
  // It is shared so that it may stand before a command, but means nothing without one.
  const options = help.visibleOptions(root).filter(({ long }) => long !== '--limit');
  return [[[say.mainUses, Object.entries(say.uses)]], topics, optionSections(options, lang)];
}

function commandTables(parser: Parser, help: Help, lang: Language): Section[][] {
  const say = pageWords[lang];
  if (parser.commands.length > 0) return [[[say.commands, parser.commands.map(commandRow)]]];
  const args = parser.registeredArguments.map(
    (argument): Row => [argument.name(), say.described(argument.description, argument.argChoices, undefined)],
  );
  return [[[say.arguments, args], ...optionSections(help.visibleOptions(parser), lang)]];
}

function commandRow(parser: Parser): Row {
  return [parser.name(), parser.description()];
}

function optionSections(options: Option[], lang: Language): Section[] {
  const say = pageWords[lang];
  const titleOf = (option: Option): string => {
    const field = option.attributeName();
    if (options.length <= MOST_UNGROUPED) return say.options;
    if (field in SCOPE) return say.scope;
    return field in OUTPUT || field === 'page' ? say.output : say.options;
  };
  const row = ({ flags, description, argChoices, defaultValue }: Option): Row => [
    flags,
    say.described(description, argChoices, defaultValue?.toString()),
  ];
  return [say.options, say.scope, say.output].map((title) => [
    title,
    options.filter((option) => titleOf(option) === title).map(row),
  ]);
}

/** These sections share one column for their terms. */
function table(sections: Section[], help: Help): string[] {
  const width = Math.max(...sections.flatMap(([, rows]) => rows.map(([term]) => term.length)));
  return sections
    .filter(([, rows]) => rows.length > 0)
    .map(([title, rows]) =>
      [
        help.styleTitle(title),
        ...rows.map(([term, text]) => help.formatItem(help.styleCommandText(term), width, text, help)),
      ].join('\n'),
    );
}
