// What a briefing and the start-up hook say of the sessions that were passed over.
import { counted } from '../../core/words/counted.ts';
import { bilingual } from '../../core/words/language.ts';

export const choiceWords = bilingual(
  {
    latestWork: 'The latest unfinished work of this project.',
    latestHere: 'The latest session of this checkout.',
    unanswered: 'A later session got no answer: ',
    userSaid: 'User',
    doubtful: '(may be from a program)',
    moreUnanswered: (count: number): string => `${counted(count, 'more message')} got no answer; see `,
    alsoUnfinished: 'Also unfinished: ',
    continuedIn: 'Its work went on in another session: ',
  },
  {
    latestWork: 'このプロジェクトで最後にやりかけた作業です。',
    latestHere: 'このチェックアウトの最新のセッションです。',
    unanswered: 'この後、応答のないまま終わったセッションがあります: ',
    userSaid: 'ユーザー',
    doubtful: '（プログラムが送った可能性あり）',
    moreUnanswered: (count) => `応答のなかったメッセージがほかに ${count} 件あります: `,
    alsoUnfinished: 'ほかのやりかけの作業: ',
    continuedIn: '作業は別のセッションに引き継がれています: ',
  },
);
