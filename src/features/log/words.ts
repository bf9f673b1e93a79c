import { counted } from '../../core/words/counted.ts';
import { bilingual } from '../../core/words/language.ts';

interface Totals {
  sessions: number;
  commits: number;
  pullRequests: number;
  open: number;
}

export const logWords = bilingual(
  {
    summary: 'show what was asked, committed and left open, day by day',
    fields: {
      period: 'such as today, monday, last week or 2026-12',
      since: 'start here, such as 2026-12-01, 3d, monday or "this week" (default: 1w)',
      until: 'stop here; a day, week or month is included whole',
    },
    heading: 'Work log',
    totals: ({ sessions, commits, pullRequests, open }: Totals): string =>
      `${[
        counted(sessions, 'session'),
        commits && counted(commits, 'commit'),
        pullRequests && counted(pullRequests, 'pull request'),
        open && `${counted(open, 'session')} with work still open`,
      ]
        .filter(Boolean)
        .join(', ')}.`,
    day: (date: string, weekday: number): string =>
      `${['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'][weekday]} ${date}`,
    asked: 'Asked',
    askedEarlier: 'Asked earlier',
    plan: 'Approved the plan',
    moreMessages: (count: number): string => ` (and ${counted(count, 'other message')})`,
    agent: 'Agent',
    commit: 'Commit',
    pullRequest: 'Pull request',
    openedPullRequest: 'Opened a pull request',
    task: 'To do',
    subagent: 'Unfinished subagent',
    untitled: 'Untitled',
    scripted: 'started by a script',
    scriptedRuns: (count: number): string => `${counted(count, 'session')} started by a script`,
    unconfirmed: 'ended on a reply',
    planClosed: 'stopped at a plan',
    running: 'still running',
    goesOn: 'continued on a later day',
    continuedIn: (id: string): string => `continued in ${id}`,
    stillOpen: 'Still open',
    nothing: (project: string | undefined, period: string) => ({
      message: `no work${project ? ` on ${project}` : ''} is recorded for ${period}`,
      hint: `Try an earlier --since${project ? ', or --all for every project' : ''}.`,
    }),
    periodTwice: (period: string): string => `give either the period "${period}" or --since and --until, not both`,
  },
  {
    summary: '依頼した内容、コミット、残っている作業を日ごとにまとめる',
    fields: {
      period: '対象の期間（例: 今日、月曜、先週、2026年12月）',
      since: 'この日時以降に絞る（例: 2026-12-01、3d、月曜、今週。既定: 1w）',
      until: 'この日時までに絞る（日・週・月を指定すると、その終わりまで）',
    },
    heading: '作業ログ',
    totals: ({ sessions, commits, pullRequests, open }) =>
      `${[
        `セッション ${sessions} 件${open ? `（うち未完了 ${open} 件）` : ''}`,
        commits && `コミット ${commits} 件`,
        pullRequests && `プルリクエスト ${pullRequests} 件`,
      ]
        .filter(Boolean)
        .join('、')}。`,
    day: (date, weekday) => `${date}（${'月火水木金土日'[weekday]}）`,
    asked: '依頼',
    askedEarlier: '以前の依頼',
    plan: '承認した計画',
    moreMessages: (count) => `（ほか ${count} 件）`,
    agent: 'エージェント',
    commit: 'コミット',
    pullRequest: 'プルリクエスト',
    openedPullRequest: 'プルリクエストを作成',
    task: '残タスク',
    subagent: '未完了のサブエージェント',
    untitled: '無題',
    scripted: '自動実行',
    scriptedRuns: (count) => `自動実行のセッション ${count} 件`,
    unconfirmed: '返答で終了',
    planClosed: '計画の段階で中断',
    running: '実行中',
    goesOn: '後日に継続',
    continuedIn: (id) => `${id} に引き継ぎ`,
    stillOpen: '残っている作業',
    nothing: (project, period) => ({
      message: `${project ? `${project} には、` : ''}この期間の作業記録がありません（${period}）`,
      hint: `--since で期間を広げ${project ? 'るか、--all ですべてのプロジェクトを対象にし' : ''}てください。`,
    }),
    periodTwice: (period) => `期間「${period}」と --since、--until は同時に指定できません`,
  },
);
