import { bilingual } from '../../core/words/language.ts';

/** The frame of the help, and the advice after a wrong call. */
export const pageWords = bilingual(
  {
    usage: 'Usage:',
    sentence: (summary: string): string => `${summary.replace(/^./, (letter) => letter.toUpperCase())}.`,
    mainUses: 'Start here:',
    uses: {
      tsuzuki: 'continue the last session: print its briefing',
      'tsuzuki list': 'choose another session, then run tsuzuki <id>',
      'tsuzuki --query <words>': 'find a session by topic, and print its briefing',
      'tsuzuki search <words>': 'search what was said',
    },
    topics: {
      carryOn: 'Pick up unfinished work:',
      lookBack: 'Look back:',
      memory: 'Remember between sessions:',
      keep: 'Keep or hand over a session:',
      setUp: 'Set up:',
      forAgents: 'Used by coding agents:',
    },
    commands: 'Commands:',
    arguments: 'Arguments:',
    options: 'Options:',
    scope: 'Where to look:',
    output: 'Output:',
    examples: 'Examples:',
    firstExamples: [
      'tsuzuki 4d5611e5',
      "tsuzuki --query 'why did we round the tax down?'",
      'tsuzuki --all --client codex',
    ],
    described: (description: string, choices: string[] | undefined, fallback: string | undefined): string => {
      const notes = [choices && `choices: ${choices.join(', ')}`, fallback && `default: ${fallback}`].filter(Boolean);
      return notes.length > 0 ? `${description} (${notes.join('; ')})` : description;
    },
    more: (group: string): string => `Run tsuzuki help ${group}<command> for a command's options and examples.`,
    seeHelp: (command: string): string => `Run ${command} --help for the options.`,
    notCommand: (words: string): string =>
      [
        'To continue the last session:  tsuzuki',
        `To find a session by topic:    tsuzuki --query ${words}`,
        `To take one by name or id:     tsuzuki --session ${words}`,
        'To see the commands:           tsuzuki --help',
      ].join('\n'),
  },
  {
    usage: '使い方:',
    sentence: (summary) => summary,
    mainUses: 'まずはここから:',
    uses: {
      tsuzuki: '前回の続きを始めるための引き継ぎメモを表示する',
      'tsuzuki list': '別のセッションを選ぶ（選んだら tsuzuki <id>）',
      'tsuzuki --query <words>': '話題でセッションを探し、引き継ぎメモを表示する',
      'tsuzuki search <words>': '過去の会話を検索する',
    },
    topics: {
      carryOn: 'やりかけの作業を続ける:',
      lookBack: '振り返る:',
      memory: 'セッションをまたいで覚えておく:',
      keep: 'セッションを保存する・渡す:',
      setUp: 'セットアップ:',
      forAgents: 'コーディングエージェント向け:',
    },
    commands: 'コマンド:',
    arguments: '引数:',
    options: 'オプション:',
    scope: '対象の範囲:',
    output: '出力:',
    examples: '例:',
    firstExamples: ['tsuzuki 4d5611e5', "tsuzuki --query '消費税を切り捨てにした理由'", 'tsuzuki --all --client codex'],
    described: (description, choices, fallback) => {
      const notes = [choices?.join('、'), fallback && `既定: ${fallback}`].filter(Boolean);
      return notes.length > 0 ? `${description}（${notes.join('。')}）` : description;
    },
    more: (group) => `各コマンドのオプションと例は tsuzuki help ${group}<command> で確認できます。`,
    seeHelp: (command) => `使い方は ${command} --help で確認できます。`,
    notCommand: (words) =>
      [
        '前回の続きを始めるには:  tsuzuki',
        `話題で探すには:          tsuzuki --query ${words}`,
        `名前や ID で選ぶには:    tsuzuki --session ${words}`,
        'コマンドを調べるには:    tsuzuki --help',
      ].join('\n'),
  },
);
