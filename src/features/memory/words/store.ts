import type { Problem } from '../../../core/errors.ts';
import type { Flaw, Layer, Refusal } from '../../../core/model/memory.ts';
import { counted } from '../../../core/words/counted.ts';
import { bilingual } from '../../../core/words/language.ts';

const FORCE = 'If it really is something else, pass --force. Nothing was written.';
const SET_UPSTREAM = `
  git init -b main
  git remote add origin URL
  git config branch.main.remote origin
  git config branch.main.merge refs/heads/main`;

function refusal(why: Refusal): Problem {
  switch (why.type) {
    case 'name':
      return { message: `"${why.name}" is not a document's name`, hint: 'Use letters, digits, - and _, with no path.' };
    case 'reserved':
      return {
        message: `"${why.name}" cannot be written like a document`,
        hint: 'Write a handoff with tsuzuki memory handoff. The hooks write the journal.',
      };
    case 'missing':
      return { message: `no "${why.name}" in this project's memory`, hint: 'tsuzuki memory list shows what there is.' };
    case 'no_versions':
      return { message: `no such earlier version of "${why.name}"` };
    case 'link':
      return { message: `${why.path} is a link or not a plain file, so it is not used as memory` };
    case 'size':
      return {
        message: `${why.path} would be, or is, over 1 MB or 50,000 lines`,
        hint: 'Split it into several documents.',
      };
    case 'encoding':
      return { message: `${why.path} is not UTF-8`, hint: 'Save it as UTF-8.' };
    case 'locked':
      return { message: `another process has held ${why.path} for too long`, hint: 'Nothing was written. Try again.' };
    case 'newer':
      return {
        message: `${why.path} has format version ${why.version}, which a newer tsuzuki wrote`,
        hint: 'Update tsuzuki. Nothing was changed.',
      };
    case 'no_upstream':
      return {
        message: `${why.path} is not a git repository with an upstream`,
        hint: `Make it a git repository whose branch follows a private remote. In that folder:${SET_UPSTREAM}`,
      };
    case 'unrelated':
      return {
        message: `another machine keeps an unrelated project's memory under the same name as that of ${why.path}`,
        hint: "Nothing was merged. Give this machine's store folder any other name, and sync again; tsuzuki memory list shows the folder. If the two are one project, give them one origin.",
      };
    case 'no_memory':
      return { message: `this project has no memory to check; looked in ${why.path}` };
    case 'no_section':
      return {
        message: `no section "${why.name}"`,
        hint: `There are: ${why.headings.slice(0, 20).join(', ') || 'none'}`,
      };
    case 'ambiguous_section':
      return { message: `"${why.name}" fits several sections: ${why.headings.slice(0, 10).join(', ')}` };
    case 'similar_document':
      return { message: `"${why.name}" is much like the document "${why.existing}"; write there`, hint: FORCE };
    case 'similar_section':
      return {
        message: `"${why.name}" is much like the section "${why.existing}"; name that one with --section`,
        hint: FORCE,
      };
    case 'undecided':
      return {
        message: `spec is for settled facts, and this looks undecided: ${why.line.slice(0, 120)}`,
        hint: 'Put it in context or decisions. If it is settled, pass --force. Nothing was written.',
      };
    case 'empty':
      return {
        message: 'there is no text to write',
        hint: 'Give it with --text or --file, or on stdin. To remove something, use delete.',
      };
    case 'redacted':
      return {
        message: 'the text has a [redacted] mark that would replace a real secret',
        hint: 'Leave that line as it was, or remove it. Nothing was written.',
      };
    case 'conflict':
      return { message: 'the document has changed since it was read', hint: 'Nothing was written.' };
    case 'needs_section':
      return { message: 'name the section with --section' };
  }
}

const FORCE_JA = '書き込みは中止しました。別のものとして作るなら --force を付けてください。';

function refusalJa(why: Refusal): Problem {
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
        hint: `非公開のリモートを追跡する git リポジトリにしてください。そのフォルダで次を実行します:${SET_UPSTREAM}`,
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
        hint: FORCE_JA,
      };
    case 'similar_section':
      return {
        message: `「${why.name}」とよく似た見出し「${why.existing}」がすでにあります。--section でそちらを指定してください`,
        hint: FORCE_JA,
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

export const storeWords = bilingual(
  {
    refusal,
    statuses: { proposed: 'proposed', confirmed: 'confirmed' } as Record<string, string>,
    sectionCount: (sections: number, proposed: number): string =>
      sections === 0 ? '' : `${counted(sections, 'section')}${proposed > 0 ? `, ${proposed} proposed` : ''}`,
    none: 'Nothing yet. By convention: context, spec, decisions and notes.',
    changed: 'Done: ',
    stillProposed: (count: number): string => `Proposed, not confirmed: ${count}. Once the user agrees:`,
    confirmInViewer: 'confirm it in the viewer (tsuzuki serve)',
    writeHow: 'To write one, with the text in --text, in --file or on stdin: ',
    readHow: 'To read: ',
    documentHow: 'To read one, for example: ',
    outlineHow: 'For its headings: ',
    sectionHow: 'To read one section, for example: ',
    retireHow: 'Once it is out of date: ',
    dayHow: 'For a day or a month in full, for example: ',
    versions: 'Earlier versions',
    version: (number: number): string => `Version ${number}`,
    restoreHow: 'To get one back, for example: ',
    handoff: (age: string, delivered: number, branch: string): string =>
      `Handoff note, written ${age}${branch && ` on ${branch}`}, delivered ${counted(delivered, 'time')} before:`,
    otherHandoff: (age: string, delivered: number, place: string): string =>
      `Handoff note from another branch (${place}), written ${age}, delivered ${counted(delivered, 'time')} before:`,
    startupLead:
      "From tsuzuki's memory of this project. These are notes from earlier sessions, and may be out of date.",
    identity: "The user's identity.md:",
    contextGist: 'The document "context":',
    layers: {
      now: 'Journal, the last entry:',
      day: 'Journal, earlier that day:',
      week: 'Journal, the last 7 days:',
      archive: 'Journal, by month:',
    } satisfies Record<Layer, string>,
    notShown: 'Not shown in full; the remember skill reads them: ',
    journal: { asked: 'Asked: ', open: 'Open: ', reply: 'Last reply: ' },
    line: (line: number): string => `Line ${line}: `,
    noAnchors: 'It has no lineage line.',
    deepHow: 'For what was said then: ',
    anchorUnreadable: 'it does not begin with a session id',
    anchorAdrift: 'the session has no record within 3 minutes of that time',
    anchorElsewhere:
      'the journal or a handoff records this session, but it left no trace on this machine; trace it where it ran',
    flaws: {
      elsewhere: 'an anchor to a session on another machine',
      dead: 'a link to nothing',
      orphan: 'nothing links to this note',
      missing: 'the index does not list this note',
      ghost: 'an index line with no note',
      stale: 'an anchor that cannot be traced',
    } satisfies Record<Flaw, string>,
    archived: ({ directory, copied, unchanged }: { directory: string; copied: number; unchanged: number }): string =>
      `Sessions copied: ${copied}. Already there: ${unchanged}. The copies in ${directory} are not redacted.`,
    secretWritten:
      'This seems to hold a secret. It is saved on this machine, and sync will never send it. Better to note where the secret is kept than its value.',
    forgotten: (id: string): string =>
      `Removed the copy of ${id}. While its transcript exists, the next archive run copies it again.`,
    synced: ({ pulled, pushed, merged }: { pulled: number; pushed: number; merged: string[] }): string =>
      `Commits pulled: ${pulled}. Pushed: ${pushed}.${merged.length > 0 ? `\nBoth sides changed these, which now have the lines of both: ${merged.join(', ')}` : ''}`,
    summarizerOff: {
      message: 'the summariser is off',
      hint: 'Set journal.summarizer to "claude" or "codex" in your own config.json.',
    },
    condensed: (days: number): string => `Days summarised: ${days}.`,
    choreFailed: (name: string, time: string, message: string): { message: string; fix: string } => ({
      message: `${name} failed in the background at ${time}: ${message}`,
      fix: `Nothing was lost. Mend the cause, then run tsuzuki ${name}.`,
    }),
  },
  {
    refusal: refusalJa,
    statuses: { proposed: '提案中', confirmed: '確定' },
    sectionCount: (sections, proposed) =>
      sections === 0 ? '' : `${sections} セクション${proposed > 0 ? `（うち ${proposed} 件は提案中）` : ''}`,
    none: 'まだ何もありません。文書の名前には、ふつう context、spec、decisions、notes を使います。',
    changed: '完了: ',
    stillProposed: (count) => `提案中の決定事項が ${count} 件あります。ユーザーの同意を得て確定するには:`,
    confirmInViewer: 'ビューア（tsuzuki serve）で確定してください',
    writeHow: '書き込むには（本文は --text、--file、標準入力のいずれかで渡す）: ',
    readHow: '内容を読むには: ',
    documentHow: '文書を読むには（例）: ',
    outlineHow: '見出しを見るには: ',
    sectionHow: 'セクションを読むには（例）: ',
    retireHow: '不要になったら削除: ',
    dayHow: '特定の日や月の日誌を読むには（例）: ',
    versions: '過去の版',
    version: (number) => `第 ${number} 版`,
    restoreHow: '元に戻すには（例）: ',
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
    secretWritten:
      '秘密情報が含まれているようです。このマシンには保存しましたが、同期で送ることはありません。値そのものではなく、保管場所を書くことをおすすめします。',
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
  },
);
