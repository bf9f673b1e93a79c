import { bilingual } from '../../../core/words/language.ts';

interface Unpriced {
  responses: number;
  models: string[];
}

const number = (count: number): string => count.toLocaleString('en');
const several = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

export const usageWords = bilingual(
  {
    title: 'Usage',
    allProjects: 'All projects',
    period: 'Period',
    days: (days: number): string => `${days} days`,
    pickMonth: 'Pick a month',
    show: 'Show',
    range: (first: string, last: string): string => `${first} to ${last}`,
    nothing: 'No model responded in this period.',
    lookFurther: (days: number): string => `Look at the last ${days} days`,
    measures: { cost: 'Estimated cost', tokens: 'Tokens' },
    chartOf: 'What the chart shows',
    per: (measure: string, step: 'day' | 'week' | 'month'): string => `${measure} per ${step}`,
    axes: { cost: 'US dollars', tokens: 'Tokens', day: 'Day', week: 'Week starting', month: 'Month' },
    columns: {
      responses: 'Responses',
      input: 'Input',
      output: 'Output',
      cacheRead: 'Cache read',
      cacheWrite: 'Cache write',
      cost: 'Cost',
    },
    tables: {
      model: { title: 'By model', column: 'Model' },
      project: { title: 'By project', column: 'Project' },
      day: { title: 'By day', column: 'Day' },
      session: { title: 'By session', column: 'Session' },
    },
    showRest: (rest: number, all: number): string => `Show the other ${number(rest)} of ${number(all)}`,
    total: 'Total',
    unknownModel: 'an unnamed model',
    unknownProject: 'no recorded directory',
    orphaned: 'only its agents’ files are left',
    noRequest: 'no request',
    noPrice: 'No price',
    leavesOut: ({ responses, models }: Unpriced): string =>
      `The cost leaves out ${several(responses, 'response')} with no price: ${models.join(', ')}.`,
    pricesTitle: 'About the prices',
    priceNote: (list: string, date: string): string =>
      `Costs are estimated at standard API prices, from Pydantic’s ${list} of ${date} and, for newer models, their makers’ pages. A subscription is not billed this way. Fees for fast modes and web searches are left out.`,
    ownPrices: 'A model that these do not name has no price. To add or change one, set "prices" in config.json.',
  },
  {
    title: '使用量',
    allProjects: 'すべてのプロジェクト',
    period: '期間',
    days: (days) => `${days} 日間`,
    pickMonth: '月を選ぶ',
    show: '表示',
    range: (first, last) => `${first}〜${last}`,
    nothing: 'この期間にモデルの応答はありません。',
    lookFurther: (days) => `直近 ${days} 日間を見る`,
    measures: { cost: '推定費用', tokens: 'トークン数' },
    chartOf: 'グラフに表示する値',
    per: (measure, step) => `${{ day: '日', week: '週', month: '月' }[step]}別の${measure}`,
    axes: { cost: '米ドル', tokens: 'トークン', day: '日付', week: '週の開始日', month: '月' },
    columns: {
      responses: '応答数',
      input: '入力',
      output: '出力',
      cacheRead: 'キャッシュ読取',
      cacheWrite: 'キャッシュ書込',
      cost: '費用',
    },
    tables: {
      model: { title: 'モデル別', column: 'モデル' },
      project: { title: 'プロジェクト別', column: 'プロジェクト' },
      day: { title: '日別', column: '日付' },
      session: { title: 'セッション別', column: 'セッション' },
    },
    showRest: (rest, all) => `残りの ${number(rest)} 件を表示（全 ${number(all)} 件）`,
    total: '合計',
    unknownModel: '名前のないモデル',
    unknownProject: 'ディレクトリの記録なし',
    orphaned: 'エージェントのファイルだけが残っています',
    noRequest: '依頼なし',
    noPrice: '料金不明',
    leavesOut: ({ responses, models }) =>
      `料金が不明な応答 ${number(responses)} 件（${models.join('、')}）は費用に含まれません。`,
    pricesTitle: '料金について',
    priceNote: (list, date) =>
      `費用は、Pydantic の ${list}（${date} 時点。新しいモデルは開発元のページ）に載っている標準の API 料金による推定です。定額プランの請求額とは異なります。高速モードやウェブ検索の料金は含みません。`,
    ownPrices: '料金表にないモデルは料金不明になります。料金は config.json の "prices" で追加・変更できます。',
  },
);

export type UsageWords = (typeof usageWords)['en'];
