import { html } from 'hono/html';
import type { Session } from '../../../core/model/session.ts';
import { TOKEN_KINDS, type Total } from '../../../core/model/usage.ts';
import { baseName } from '../../../core/paths.ts';
import { localDay } from '../../../core/time.ts';
import type { Language } from '../../../core/words/language.ts';
import usage, { type UsageReport } from '../../../features/usage/command.ts';
import { dataOf } from '../../../session/command/runner.ts';
import { barChart } from '../bar-chart.ts';
import { type Html, href, type Page, type Scene } from '../layout.ts';
import { type UsageWords, usageWords } from '../words/usage.ts';

const YEAR = 365;
const PERIODS = [7, 30, 90, YEAR];
const MEASURES = ['cost', 'tokens'] as const;
const ROWS_UNFOLDED = 10;

interface Look {
  lang: Language;
  words: UsageWords;
  /** This page's address, with some choices changed. */
  link(changes: { days?: number; chart?: string }): string;
}

interface Row {
  name: Html | string;
  total: Total;
}

export async function usagePage({ context, query, words: { lang } }: Scene): Promise<Page> {
  const words = usageWords[lang];
  const days = PERIODS.find((period) => String(period) === query.days) ?? 30;
  const chosen = MEASURES.find((measure) => measure === query.chart);
  const link: Look['link'] = (changes) => href('/usage', { project: query.project, days, chart: chosen, ...changes });
  const look = { lang, words, link };
  const report = await dataOf(usage, context, { days });
  const periods = PERIODS.map((period) => choice(words.days(period), link({ days: period }), period === days));
  const nothing = html`<p class="card">${words.nothing(days)}
    ${days < YEAR && html`<a href="${link({ days: YEAR })}">${words.lookFurther(YEAR)}</a>`}</p>`;
  // Tokens where a price is missing, so that no day looks idle that was not.
  const measure = chosen ?? (report.all.unpriced.responses > 0 ? 'tokens' : 'cost');
  const figures = (): Html =>
    html`${summary(report.all, words)}${chart(report, measure, look)}${tables(report, words)}${priceNote(report, words)}`;
  return {
    title: words.title,
    body: html`<div class="usage">
      <h1>${words.title}</h1>
      <div class="row ends">
        <span class="faint">${query.project ?? words.allProjects}</span>
        <nav class="choices" aria-label="${words.period}">${periods}</nav>
      </div>
      ${report.all.responses > 0 ? figures() : nothing}
    </div>`,
  };
}

function choice(label: string, address: string, isCurrent: boolean): Html {
  return html`<a href="${address}" ${isCurrent && html`aria-current="true"`}>${label}</a>`;
}

function summary(all: Total, words: UsageWords): Html {
  return html`<section class="card"><dl class="sums">
    <div><dt class="faint">${words.measures.cost}</dt><dd>${costOf(all, words)}</dd></div>
    <div><dt class="faint">${words.columns.responses}</dt><dd>${number(all.responses)}</dd></div>
    <div><dt class="faint">${words.measures.tokens}</dt><dd>${number(tokensOf(all))}</dd></div>
  </dl>${all.unpriced.responses > 0 && html`<p class="left-out">${leftOut(all, words)}</p>`}</section>`;
}

function chart({ all, step, byStep }: UsageReport, measure: (typeof MEASURES)[number], look: Look): Html {
  const { lang, words, link } = look;
  const isCost = measure === 'cost';
  const title = words.per(words.measures[measure], step);
  const dates = new Intl.DateTimeFormat(lang, { month: 'short', day: 'numeric', timeZone: 'UTC' });
  const amounts = new Intl.NumberFormat(lang, { notation: 'compact', maximumSignificantDigits: 3 });
  const bars = byStep.map((total) => {
    const label = step === 'month' ? total.key.slice(0, 7) : dates.format(new Date(total.key));
    const cost = `${costOf(total, words)} ${leftOut(total, words)}`.trim();
    return {
      label,
      amount: isCost ? (total.cost ?? 0) : tokensOf(total),
      description: `${label}: ${isCost ? cost : number(tokensOf(total))}`,
    };
  });
  const measures = MEASURES.map((each) => choice(words.measures[each], link({ chart: each }), each === measure));
  return html`<figure class="card">
    <figcaption class="row ends">
      <span class="title">${title}</span><nav class="choices" aria-label="${words.chartOf}">${measures}</nav>
    </figcaption>
    ${barChart({
      title,
      axes: { x: words.axes[step], y: words.axes[measure] },
      bars,
      tick: (amount) => (isCost ? dollars(amount).replace('.00', '') : amounts.format(amount)),
      finest: isCost ? 0.01 : 1,
    })}
    ${isCost && all.unpriced.responses > 0 && html`<p class="left-out">${leftOut(all, words)}</p>`}
  </figure>`;
}

function tables({ all, byModel, byDay, bySession }: UsageReport, words: UsageWords): Html {
  const keyed = (total: Total): Row => ({ name: total.key || words.unknownModel, total });
  const sessions = bySession.map(({ session, ...total }): Row => ({ name: sessionName(session, words), total }));
  const { model, day, session } = words.tables;
  return html`<section id="models"><h2>${model.title}</h2>
      <div class="card">${table(model.column, [...byModel.map(keyed), { name: words.total, total: all }], words)}</div>
    </section>
    <section id="sessions"><h2>${session.title}</h2>${foldedTable(session.column, sessions, words)}</section>
    <section id="days"><h2>${day.title}</h2>${foldedTable(day.column, byDay.map(keyed), words)}</section>`;
}

/** A session with no request has no page to link to. */
function sessionName({ id, shortId, cwd, started, hasRequest, gone }: Session, words: UsageWords): Html {
  const name = hasRequest ? html`<a href="${href('/session', { id })}">${shortId}</a>` : shortId;
  const lack = gone ? words.orphaned : words.noRequest;
  const about = [baseName(cwd), started && localDay(started), !hasRequest && lack].filter(Boolean).join(' · ');
  return html`${name} <span class="faint">${about}</span>`;
}

function foldedTable(heading: string, rows: Row[], words: UsageWords): Html {
  const rest = rows.slice(ROWS_UNFOLDED);
  return html`<div class="card">${table(heading, rows.slice(0, ROWS_UNFOLDED), words)}
    ${rest.length > 0 && html`<details><summary>${words.showRest(rest.length, rows.length)}</summary>${table(heading, rest, words)}</details>`}
  </div>`;
}

function table(heading: string, rows: Row[], words: UsageWords): Html {
  const labels = Object.values(words.columns);
  const row = ({ name, total }: Row): Html => {
    const { responses, input, output, cacheRead, cacheWrite, cacheWrite1h, cost, unpriced } = total;
    const counts = [responses, input, output, cacheRead, cacheWrite + cacheWrite1h].map(number);
    const cells = [...counts, costOf(total, words)].map(
      (cell, at) => html`<td data-label="${labels[at]}">${cell}</td>`,
    );
    const note = cost !== undefined && unpriced.responses > 0 && html`<p class="left-out">${leftOut(total, words)}</p>`;
    return html`<tr><th scope="row">${name}${note}</th>${cells}</tr>`;
  };
  return html`<table>
    <thead><tr>${[heading, ...labels].map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${rows.map(row)}</tbody>
  </table>`;
}

function priceNote({ priceList: { name, version, date } }: UsageReport, words: UsageWords): Html {
  return html`<h2>${words.pricesTitle}</h2>
    <p class="faint">${words.priceNote(`${name} ${version}`, date)}</p><p class="faint">${words.ownPrices}</p>`;
}

function leftOut({ unpriced: { responses, models } }: Total, words: UsageWords): string {
  return responses > 0 ? words.leavesOut({ responses, models: models.map((name) => name || words.unknownModel) }) : '';
}

function costOf({ cost, responses }: Total, words: UsageWords): string {
  if (cost === undefined) return responses > 0 ? words.noPrice : dollars(0);
  return cost > 0 && cost < 0.005 ? `< ${dollars(0.01)}` : dollars(cost);
}

function tokensOf(total: Total): number {
  return TOKEN_KINDS.reduce((sum, kind) => sum + total[kind], 0);
}

function dollars(cost: number): string {
  return cost.toLocaleString('en', { style: 'currency', currency: 'USD' });
}

function number(count: number): string {
  return count.toLocaleString('en');
}
