import type { RecordView } from '../model/session.ts';
import { type Block, code, heading, joined, paragraph, serialise, words } from './markdown.ts';
import { paginate, sizeOf } from './pages.ts';
import type { View } from './view.ts';

/** Every page of one record. `named` is the option that found its transcript, if the ref alone did not. */
export function renderRecord(ref: string, { time, passages }: RecordView, named: string, view: View): string[] {
  const { say, budget, command, layout } = view;
  const title = heading(1, joined([words(ref), time !== undefined && new Date(time).toISOString()], ' · '));
  const footer = (page: number, pages: number): Block => {
    const next = code(command(`show ${ref} --page ${page + 1}${named}${layout}`));
    return paragraph(say.page(page, pages), page < pages && [' ', say.nextPage, next]);
  };
  const parts = passages.map(({ role, label, text }) => ({
    label: [say.roles[role], label && [' ', words(label, 100)], ':'],
    text,
  }));
  const pages = paginate(parts, budget - sizeOf(title, footer(99_998, 99_999)));
  return pages.map(
    (page, index) =>
      serialise(title) + page + (pages.length > 1 ? `\n${serialise(footer(index + 1, pages.length))}` : ''),
  );
}
