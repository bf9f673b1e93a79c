import { html } from 'hono/html';
import { TOKEN_KINDS, type Total } from '../../../core/model/usage.ts';
import { baseName } from '../../../core/paths.ts';
import { localDay, startOfDay } from '../../../core/time.ts';
import type { Language } from '../../../core/words/language.ts';
import usage, { type Days, type UsageReport } from '../../../features/usage/command.ts';
import { dataOf } from '../../../session/command/runner.ts';
import { barChart } from '../bar-chart.ts';
import { type Html, href, type Page, type Scene } from '../layout.ts';
import { listedTitle } from '../titles.ts';
import { type UsageWords, usageWords } from '../words/usage.ts';

const YEAR = 365;
const PERIODS = [7, 30, 90, YEAR];
const MEASURES = ['cost', 'tokens'] as const;
const ROWS_UNFOLDED = 10;
const MONTH = /^\d{4}-(?:0[1-9]|1[0-2])$/;

type Query = Parameters<typeof href>[1];

interface Look {
  lang: Language;
  words: UsageWords;
  /** This page's address for another period. */
  periodLink(period: Query): string;
  /** This page's address with another chart. */
  chartLink(chart: string): string;
}

interface Row {
  name: Html | string;
  total: Total;
}

export async function usagePage({ context, query, words: { lang } }: Scene): Promise<Page> {
  const words = usageWords[lang];
  const { project, month, since, until } = query;
  const days = month || since ? undefined : (PERIODS.find((period) => String(period) === query.days) ?? 30);
  const chosen = MEASURES.find((measure) => measure === query.chart);
  const kept = { project, chart: chosen };
  const look: Look = {
    lang,
    words,
    periodLink: (period) => href('/usage', { ...kept, ...period }),
    chartLink: (chart) => href('/usage', { project, days, month, since, until, chart }),
  };
  const bounds = month
    ? daysOfMonth(month)
    : { since: since || localDay(startOfDay(context.host.now, 1 - (days ?? 1))), until: until || undefined };
  const report = await dataOf(usage, context, bounds);
  const periods = PERIODS.map((each) => choice(words.days(each), look.periodLink({ days: each }), each === days));
  const nothing = html`<p class="card">${words.nothing}
    ${days !== YEAR && html`<a href="${look.periodLink({ days: YEAR })}">${words.lookFurther(YEAR)}</a>`}</p>`;
  // Tokens where a price is missing, so that no day looks idle that was not.
  const measure = chosen ?? (report.all.unpriced.responses > 0 ? 'tokens' : 'cost');
  const figures = (): Html =>
    html`${summary(report.all, words)}${report.byStep.length > 1 && chart(report, measure, look)}${tables(report, !project, look)}${priceNote(report, words)}`;
  return {
    title: words.title,
    body: html`<div class="usage">
      <h1>${words.title}</h1>
      ${project ? html`<p class="faint">${project} · <a href="${href('/usage', { days, month, since, until, chart: chosen })}">${words.allProjects}</a></p>` : html`<p class="faint">${words.allProjects}</p>`}
      <div class="row ends">
        <nav class="choices" aria-label="${words.period}">${periods}</nav>
        ${monthPicker(monthsBetween(report.began, context.host.now), month, kept, look)}
      </div>
      <h2 class="range">${rangeInWords(report, lang)}</h2>
      ${report.all.responses > 0 ? figures() : nothing}
    </div>`,
  };
}

/** What is no month is passed on, for the command to refuse. */
function daysOfMonth(month: string): Days {
  if (!MONTH.test(month)) return { since: month, until: month };
  const [year = 0, number = 0] = month.split('-').map(Number);
  return { since: `${month}-01`, until: localDay(new Date(year, number, 0).getTime()) };
}

/** Newest first. */
function monthsBetween(from: number, to: number): string[] {
  const months: string[] = [];
  for (let time = to; time >= from; time = startOfDay(time, 1 - new Date(time).getDate()) - 1)
    months.push(localDay(time).slice(0, 7));
  return months;
}

/** A list, since Firefox and Safari have no field for a month. */
function monthPicker(months: string[], current: string | undefined, kept: Query, { lang, words }: Look): Html {
  const names = new Intl.DateTimeFormat(lang, { year: 'numeric', month: 'long', timeZone: 'UTC' });
  const options = months.map(
    (month) =>
      html`<option value="${month}" ${month === current && 'selected'}>${names.format(new Date(month))}</option>`,
  );
  const hidden = Object.entries(kept ?? {}).map(
    ([name, value]) => value && html`<input type="hidden" name="${name}" value="${value}">`,
  );
  return html`<form class="row tight" action="/usage">${hidden}
    <select name="month" aria-label="${words.axes.month}" required><option value="">${words.pickMonth}</option>${options}</select>
    <button>${words.show}</button>
  </form>`;
}

function rangeInWords({ since, until }: Days, lang: Language): string {
  const dates = new Intl.DateTimeFormat(lang, { dateStyle: 'long', timeZone: 'UTC' });
  const [first, last] = [dates.format(new Date(since)), dates.format(new Date(until))];
  return since === until ? first : usageWords[lang].range(first, last);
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
  const { lang, words, periodLink, chartLink } = look;
  const isCost = measure === 'cost';
  const title = words.per(words.measures[measure], step);
  const dates = new Intl.DateTimeFormat(lang, { month: 'short', day: 'numeric', timeZone: 'UTC' });
  const amounts = new Intl.NumberFormat(lang, { notation: 'compact', maximumSignificantDigits: 3 });
  const bars = byStep.map((total) => {
    const { since, until } = total;
    const label = step === 'month' ? since.slice(0, 7) : dates.format(new Date(since));
    const cost = `${costOf(total, words)} ${leftOut(total, words)}`.trim();
    return {
      label,
      amount: isCost ? (total.cost ?? 0) : tokensOf(total),
      description: `${rangeInWords(total, lang)}: ${isCost ? cost : number(tokensOf(total))}`,
      address: periodLink({ since, until }),
    };
  });
  const measures = MEASURES.map((each) => choice(words.measures[each], chartLink(each), each === measure));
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

function tables(report: UsageReport, hasProjects: boolean, { words, periodLink }: Look): Html {
  const { all, byModel, byProject, byDay, bySession } = report;
  const models = byModel.map((total): Row => ({ name: total.key || words.unknownModel, total }));
  const projects = byProject.map((total): Row => ({ name: projectName(total.key, words), total }));
  const sessions = bySession.map((total): Row => ({ name: sessionName(total, words), total }));
  const days = byDay.map(
    (total): Row => ({
      name: html`<a href="${periodLink({ since: total.key, until: total.key })}">${total.key}</a>`,
      total,
    }),
  );
  const section = (id: string, { title, column }: UsageWords['tables']['day'], rows: Row[]): Html =>
    html`<section id="${id}"><h2>${title}</h2>${foldedTable(column, rows, words)}</section>`;
  const { model, project, day, session } = words.tables;
  return html`<section id="models"><h2>${model.title}</h2>
      <div class="card">${table(model.column, [...models, { name: words.total, total: all }], words)}</div>
    </section>
    ${hasProjects && section('by-project', project, projects)}
    ${section('sessions', session, sessions)}
    ${report.since !== report.until && section('days', day, days)}`;
}

function projectName(path: string, words: UsageWords): Html {
  return html`${baseName(path) || path || words.unknownProject} <span class="faint">${path}</span>`;
}

/** A session with no request has no title, and no page to link to. */
function sessionName({ session, listing }: UsageReport['bySession'][number], words: UsageWords): Html {
  const { id, shortId, cwd, started, hasRequest, gone } = session;
  const name = listing ? html`<a href="${href('/session', { id })}">${listedTitle(listing)}</a>` : shortId;
  const lack = gone ? words.orphaned : words.noRequest;
  const about = [baseName(cwd), started && localDay(started), listing && shortId, !hasRequest && lack];
  return html`${name} <span class="faint">${about.filter(Boolean).join(' · ')}</span>`;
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
