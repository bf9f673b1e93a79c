// A bar chart with axes. Places are in percent, so that it takes any width while its labels keep their size.
import { html } from 'hono/html';
import type { Html } from './layout.ts';

interface Chart {
  title: string;
  axes: { x: string; y: string };
  bars: { label: string; amount: number; description: string; address: string }[];
  /** The label of a line across the chart. */
  tick(amount: number): string;
  /** Lines are at least this far apart. */
  finest: number;
}

const MAX_LINES = 4;
/** As many labels as fit below the bars on a phone. */
const MAX_LABELS = 4;
/** In percent of the height, so that a small amount does not pass for none. */
const LOWEST_BAR = 1;
/** The share of its place that a bar fills. */
const BAR_WIDTH = 0.76;

export function barChart({ title, axes, bars, tick, finest }: Chart): Html {
  const most = Math.max(finest, ...bars.map(({ amount }) => amount));
  const spacing = Math.max(finest, roundedUp(most / MAX_LINES));
  const count = Math.ceil(most / spacing);
  const lines = Array.from({ length: count + 1 }, (_, index) => {
    const y = percent(100 - (100 * index) / count);
    return html`<line x2="100%" y1="${y}" y2="${y}"/><text class="y" x="-8" y="${y}">${tick(index * spacing)}</text>`;
  });
  const place = 100 / bars.length;
  const labelEvery = Math.ceil(bars.length / MAX_LABELS);
  const columns = bars.map(({ label, amount, description, address }, index) => {
    const middle = (index + 0.5) * place;
    const height = amount > 0 ? Math.max(LOWEST_BAR, (100 * amount) / (count * spacing)) : 0;
    const isLabelled = (bars.length - 1 - index) % labelEvery === 0;
    // The bar's whole place is the link, as a low bar is hard to hit.
    const bar = html`<a href="${address}"><title>${description}</title>
      <rect class="place" x="${percent(index * place)}" width="${percent(place)}" height="100%"/>
      <rect x="${percent(middle - (place * BAR_WIDTH) / 2)}" y="${percent(100 - height)}" width="${percent(place * BAR_WIDTH)}" height="${percent(height)}"/></a>`;
    return html`${bar}
      ${isLabelled && html`<text class="x" x="${percent(middle)}" y="100%" dy="18">${label}</text>`}`;
  });
  return html`<div class="axis-y faint">${axes.y}</div>
    <div class="plot"><svg class="chart" role="group" aria-label="${title}">${lines}${columns}</svg></div>
    <div class="axis-x faint">${axes.x}</div>`;
}

/** To 1, 2 or 5 times a power of ten. */
function roundedUp(amount: number): number {
  const power = 10 ** Math.floor(Math.log10(amount));
  return power * ([1, 2, 5].find((factor) => factor * power >= amount) ?? 10);
}

function percent(share: number): string {
  return `${share.toFixed(2)}%`;
}
