/** What the argument parser says by itself. It has the English built in. */
interface ParserWords {
  unknownOption(flag: string): string;
  unusedOption(flag: string, command: string): string;
  unknownCommand(name: string): string;
  missingArgument(name: string): string;
  missingValue(flags: string): string;
  invalidValue(name: string, value: string, why: string): string;
  conflict(first: string, second: string): string;
  tooMany(command: string, most: number, given: number): string;
  didYouMean(names: string[]): string;
}

export const jaParser: ParserWords = {
  unknownOption: (flag) => `エラー: ${flag} というオプションはありません。`,
  unusedOption: (flag, command) => `エラー: ${command} には ${flag} を指定できません。`,
  unknownCommand: (name) => `エラー: ${name} というコマンドはありません。`,
  missingArgument: (name) => `エラー: 引数 <${name}> を指定してください。`,
  missingValue: (flags) => `エラー: ${flags} の値を指定してください。`,
  invalidValue: (name, value, why) => `エラー: ${name} に「${value}」は指定できません。${why}`,
  conflict: (first, second) => `エラー: ${first} と ${second} は同時に指定できません。`,
  tooMany: (command, most, given) => {
    if (!command) return 'エラー: そのようなコマンドはありません。';
    return most === 0
      ? `エラー: ${command} に引数は指定できません。`
      : `エラー: ${command} の引数は ${most} 個までですが、${given} 個指定されています。`;
  },
  didYouMean: (names) => `${names.join(' か ')} の間違いではありませんか？`,
};
