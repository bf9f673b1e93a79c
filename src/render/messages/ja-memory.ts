import type { Problem } from '../../model/errors.ts';
import type { Refusal } from '../../model/memory.ts';
import { enMemory } from './en-memory.ts';

const FORCE = '本当に別のものなら --force を付けてください。何も書き込んでいません。';

function refusal(why: Refusal): Problem {
  switch (why.type) {
    case 'name':
      return {
        message: `「${why.name}」は文書の名前に使えません`,
        hint: 'パスは含めず、文字、数字、-、_ で指定してください。',
      };
    case 'reserved':
      return {
        message: `「${why.name}」には通常の文書のようには書き込めません`,
        hint: '申し送りは tsuzuki memory handoff で書きます。日誌はフックが書きます。',
      };
    case 'missing':
      return {
        message: `このプロジェクトのメモリに「${why.name}」はありません`,
        hint: 'tsuzuki memory list で一覧できます。',
      };
    case 'no_versions':
      return { message: `「${why.name}」に該当する過去の版はありません` };
    case 'link':
      return { message: `${why.path} はリンクなど通常のファイル以外のものなので、メモリとしては使いません` };
    case 'size':
      return { message: `${why.path} が上限の 1 MB または 50,000 行 を超えます`, hint: '複数の文書に分けてください。' };
    case 'encoding':
      return { message: `${why.path} は UTF-8 ではありません`, hint: 'UTF-8 で保存し直してください。' };
    case 'locked':
      return {
        message: `別のプロセスが ${why.path} を長時間使っています`,
        hint: '何も書き込んでいません。もう一度試してください。',
      };
    case 'newer':
      return {
        message: `${why.path} は新しい tsuzuki が書いた形式（バージョン ${why.version}）です`,
        hint: 'tsuzuki を更新してください。何も変更していません。',
      };
    case 'no_upstream':
      return {
        message: `${why.path} は上流のある git リポジトリではありません`,
        hint: '非公開のリポジトリをそこにクローンするか、git init、git remote add、git push -u を実行してください。',
      };
    case 'no_memory':
      return { message: `このプロジェクトには検査するメモリがありません（探した場所: ${why.path}）` };
    case 'no_section':
      return {
        message: `「${why.name}」という節はありません`,
        hint: `節の一覧: ${why.headings.slice(0, 20).join('、') || 'なし'}`,
      };
    case 'ambiguous_section':
      return { message: `「${why.name}」に当てはまる節が複数あります: ${why.headings.slice(0, 10).join('、')}` };
    case 'similar_document':
      return {
        message: `「${why.name}」は文書「${why.existing}」とよく似ています。そちらに書いてください`,
        hint: FORCE,
      };
    case 'similar_section':
      return {
        message: `「${why.name}」は節「${why.existing}」とよく似ています。--section でそちらを指定してください`,
        hint: FORCE,
      };
    case 'undecided':
      return {
        message: `spec には確定したことだけを書きます。この行は未確定のようです: ${why.line.slice(0, 120)}`,
        hint: 'context か decisions に書いてください。確定済みなら --force を付けます。何も書き込んでいません。',
      };
    case 'empty':
      return { message: '書き込む内容がありません', hint: '標準入力で渡してください。消すときは delete を使います。' };
    case 'redacted':
      return {
        message: '[redacted] の印が、本物の秘密情報を上書きしてしまいます',
        hint: 'その行は元のままにするか、行ごと消してください。何も書き込んでいません。',
      };
    case 'conflict':
      return { message: '読み込んだ後に文書が変更されています', hint: '何も書き込んでいません。' };
    case 'needs_section':
      return { message: '--section で節を指定してください' };
  }
}

export const jaMemory: typeof enMemory = {
  refusal,
  size: enMemory.size,
  sectionCount: (sections, proposed) =>
    sections === 0 ? '' : `${sections} 節${proposed > 0 ? `（提案中 ${proposed} 件）` : ''}`,
  none: 'まだ何もありません。標準の文書は context、spec、decisions、notes です。',
  changed: '完了: ',
  stillProposed: (count) =>
    `提案中の決定が ${count} 件あります。ユーザーが同意したら: tsuzuki memory confirm decisions --section 見出し`,
  writeHow: '書くには、内容を標準入力で渡します: ',
  readHow: '読むには: ',
  outlineHow: '見出しを見るには: ',
  sectionHow: '節を読むには: ',
  retireHow: '古くなったら: ',
  dayHow: '日や月の全文を読むには: ',
  versions: '過去の版',
  restoreHow: '元に戻すには: ',
  handoff: (age, delivered) => `申し送り（${age}に作成、これまでに ${delivered} 回表示）:`,
  startupLead:
    'tsuzuki が保存しているこのプロジェクトのメモリです。以前のセッションのメモなので、古くなっていることがあります。',
  identity: 'ユーザーの identity.md:',
  contextGist: '文書「context」:',
  layers: {
    now: '日誌（最新）:',
    day: '日誌（同じ日のそれ以前）:',
    week: '日誌（直近 7 日）:',
    archive: '日誌（月ごと）:',
  },
  notShown: '全文を載せていないもの（remember スキルで読めます）: ',
  journal: { asked: '依頼: ', open: '未完了: ', reply: '最後の返答: ' },
  line: (line) => `${line} 行目: `,
  noAnchors: '系譜の行はありません。',
  deepHow: 'そのときの会話を見るには: ',
  anchorUnreadable: 'セッション ID で始まっていません',
  anchorAdrift: 'その時刻の前後 3 分にレコードがありません',
  flaws: {
    dead: 'リンク先がありません',
    orphan: 'どこからもリンクされていません',
    missing: '索引に載っていません',
    ghost: '索引の行に対応するノートがありません',
    stale: '系譜をたどれません',
  },
  archived: ({ directory, copied, unchanged }) =>
    `${copied} 件のセッションを保存しました（保存済み ${unchanged} 件）。${directory} のコピーでは秘密情報を伏せていません。`,
  forgotten: (id) => `${id} のコピーを削除しました。元の記録が残っている間は、次の archive で再び保存されます。`,
  synced: ({ pulled, pushed, merged }) =>
    `${pulled} 件のコミットを取り込み、${pushed} 件をプッシュしました。${merged.length > 0 ? `\n両方で変更されていたため、双方の行を残したファイル: ${merged.join(', ')}` : ''}`,
  summarizerOff: {
    message: '要約機能は無効です',
    hint: 'ご自身の config.json で journal.summarizer を "claude" か "codex" にしてください。',
  },
  condensed: (days) => `${days} 日分を要約しました。`,
  choreFailed: (name, time, message) => ({
    message: `バックグラウンドの ${name} が ${time} に失敗しました: ${message}`,
    fix: `失われたものはありません。原因を取り除いてから tsuzuki ${name} を実行してください。`,
  }),
};
