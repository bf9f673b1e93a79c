import type { Problem } from '../../../core/errors.ts';
import type { Refusal } from '../../../core/model/memory.ts';
import { enMemory } from './en.ts';

const FORCE = '書き込みは中止しました。別のものとして作るなら --force を付けてください。';

function refusal(why: Refusal): Problem {
  switch (why.type) {
    case 'name':
      return {
        message: `「${why.name}」は文書の名前に使えません`,
        hint: '使えるのは文字、数字、-、_ だけです。パスは指定できません。',
      };
    case 'reserved':
      return {
        message: `「${why.name}」には直接書き込めません`,
        hint: '申し送りは tsuzuki memory handoff で残せます。日誌はフックが自動で記録します。',
      };
    case 'missing':
      return {
        message: `このプロジェクトのメモリに「${why.name}」はありません`,
        hint: '文書の一覧は tsuzuki memory list で確認できます。',
      };
    case 'no_versions':
      return { message: `「${why.name}」の過去の版が見つかりません` };
    case 'link':
      return { message: `${why.path} は通常のファイルではない（リンクなど）ため、メモリとして使えません` };
    case 'size':
      return { message: `${why.path} が上限（1 MB または 50,000 行）を超えます`, hint: '複数の文書に分けてください。' };
    case 'encoding':
      return { message: `${why.path} の文字コードが UTF-8 ではありません`, hint: 'UTF-8 で保存し直してください。' };
    case 'locked':
      return {
        message: `別のプロセスが ${why.path} をロックしたままです`,
        hint: '書き込みは中止しました。少し待ってから、やり直してください。',
      };
    case 'newer':
      return {
        message: `${why.path} は、より新しい tsuzuki の形式（バージョン ${why.version}）で保存されています`,
        hint: 'tsuzuki を更新してください。何も変更していません。',
      };
    case 'no_upstream':
      return {
        message: `${why.path} は git リポジトリでないか、上流ブランチが設定されていません`,
        hint: '非公開のリモートを追跡する git リポジトリにしてください。そのフォルダで次を実行します: git init -b main; git remote add origin URL; git config branch.main.remote origin; git config branch.main.merge refs/heads/main',
      };
    case 'unrelated':
      return {
        message: `${why.path} のメモリと同じ名前で、別のマシンが無関係なプロジェクトのメモリを保存しています`,
        hint: 'マージは中止しました。このマシンのメモリのフォルダ（場所は tsuzuki memory list で確認できます）を別の名前に変えてから、もう一度同期してください。同じプロジェクトなら、origin をそろえてください。',
      };
    case 'no_memory':
      return { message: `このプロジェクトには検査するメモリがありません（探した場所: ${why.path}）` };
    case 'no_section':
      return {
        message: `「${why.name}」というセクションはありません`,
        hint:
          why.headings.length > 0
            ? `見出しの一覧: ${why.headings.slice(0, 20).join('、')}`
            : 'この文書には見出しがありません。',
      };
    case 'ambiguous_section':
      return {
        message: `「${why.name}」に当てはまるセクションが複数あります: ${why.headings.slice(0, 10).join('、')}`,
      };
    case 'similar_document':
      return {
        message: `「${why.name}」とよく似た名前の文書「${why.existing}」がすでにあります。そちらに書いてください`,
        hint: FORCE,
      };
    case 'similar_section':
      return {
        message: `「${why.name}」とよく似た見出し「${why.existing}」がすでにあります。--section でそちらを指定してください`,
        hint: FORCE,
      };
    case 'undecided':
      return {
        message: `spec は確定事項を書く文書ですが、未確定らしい行があります: ${why.line.slice(0, 120)}`,
        hint: '書き込みは中止しました。context か decisions に書くか、確定済みなら --force を付けてください。',
      };
    case 'empty':
      return {
        message: '書き込む内容がありません',
        hint: '本文は --text、--file、標準入力のいずれかで渡してください。削除するには delete を使います。',
      };
    case 'redacted':
      return {
        message: 'このまま書き込むと、伏せ字の [redacted] で元の秘密情報が上書きされてしまいます',
        hint: '書き込みは中止しました。その行は変更しないでおくか、行ごと削除してください。',
      };
    case 'conflict':
      return { message: 'この文書は、読み込んだ後にほかで変更されています', hint: '書き込みは中止しました。' };
    case 'needs_section':
      return { message: '--section で見出しを指定してください' };
  }
}

export const jaMemory: typeof enMemory = {
  refusal,
  size: enMemory.size,
  statuses: { proposed: '提案中', confirmed: '確定' },
  sectionCount: (sections, proposed) =>
    sections === 0 ? '' : `${sections} セクション${proposed > 0 ? `（うち ${proposed} 件は提案中）` : ''}`,
  none: 'まだ何もありません。文書の名前には、ふつう context、spec、decisions、notes を使います。',
  changed: '更新しました: ',
  stillProposed: (count) =>
    `提案中の決定事項が ${count} 件あります。ユーザーの同意を得て確定するには: tsuzuki memory confirm decisions --section 見出し`,
  writeHow: '書き込むには（本文は --text、--file、標準入力のいずれかで渡す）: ',
  readHow: '内容を読むには: ',
  outlineHow: '見出しを見るには: ',
  sectionHow: 'セクションを読むには: ',
  retireHow: '不要になったら削除: ',
  dayHow: '特定の日や月の日誌を読むには: ',
  versions: '過去の版',
  restoreHow: '元に戻すには: ',
  otherHandoff: (age, delivered, place) =>
    `別のブランチの申し送り（${place}、作成: ${age}${delivered > 0 ? `、${delivered} 回表示済み` : ''}）:`,
  handoff: (age, delivered, branch) =>
    `申し送り（${branch && `${branch}、`}作成: ${age}${delivered > 0 ? `、${delivered} 回表示済み` : ''}）:`,
  startupLead:
    '以下は tsuzuki に保存されている、このプロジェクトのメモリです。過去のセッションで書かれたため、内容が古い場合があります。',
  identity: 'ユーザーの identity.md:',
  contextGist: '文書「context」:',
  layers: {
    now: '日誌（最新）:',
    day: '日誌（同じ日の残り）:',
    week: '日誌（直近 7 日間）:',
    archive: '日誌（月別）:',
  },
  notShown: '省略した文書（全文は remember スキルで読めます）: ',
  journal: { asked: '依頼: ', open: '未完了: ', reply: '最後の返答: ' },
  line: (line) => `${line} 行目: `,
  noAnchors: '出典（lineage 行）はありません。',
  deepHow: '当時の会話を読むには: ',
  anchorUnreadable: '先頭にセッション ID がありません',
  anchorAdrift: 'その時刻の前後 3 分以内に記録がありません',
  anchorElsewhere:
    '日誌か申し送りには記録がありますが、このマシンで実行した形跡がありません。実行したマシンでたどってください',
  flaws: {
    elsewhere: '別のマシンのセッションを指す出典です',
    dead: 'リンク先がありません',
    orphan: 'どこからもリンクされていません',
    missing: '索引に載っていません',
    ghost: '索引の行に対応するノートがありません',
    stale: '出典をたどれません',
  },
  archived: ({ directory, copied, unchanged }) =>
    `${copied > 0 ? `セッションを ${copied} 件保存しました` : '新しく保存したセッションはありません'}${unchanged > 0 ? `（${unchanged} 件は保存済み）` : ''}。${directory} のコピーには、秘密情報もそのまま含まれます。`,
  forgotten: (id) => `${id} のコピーを削除しました。元の記録が残っている間は、次の archive で再び保存されます。`,
  synced: ({ pulled, pushed, merged }) =>
    `同期しました（取り込んだコミット ${pulled} 件、プッシュしたコミット ${pushed} 件）。${merged.length > 0 ? `\n次のファイルはローカルとリモートの両方で変更されていたため、両方の行を残しました: ${merged.join(', ')}` : ''}`,
  summarizerOff: {
    message: '要約機能が無効になっています',
    hint: 'ユーザー設定の config.json で journal.summarizer を "claude" か "codex" にしてください。',
  },
  condensed: (days) => (days > 0 ? `${days} 日分の日誌を要約しました。` : '要約が必要な日誌はありません。'),
  choreFailed: (name, time, message) => ({
    message: `バックグラウンドで実行した ${name} が失敗しました（${time}）: ${message}`,
    fix: `データは失われていません。原因を取り除いてから tsuzuki ${name} を実行してください。`,
  }),
};
