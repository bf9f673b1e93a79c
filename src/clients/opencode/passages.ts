import type { Passage, RecordView, Role } from '../../core/model/session.ts';
import { callPassage } from '../tools.ts';
import { type MessageRecord, TROUBLE_PLACE, timeAt } from './record.ts';
import { userWordsOf } from './tools.ts';

const ROLES = {
  typed: 'user',
  scheduled: 'client',
  notice: 'client',
  reply: 'assistant',
  summary: 'summary',
} satisfies Record<string, Role>;

export function viewAt(record: MessageRecord, place: number): RecordView {
  return { time: timeAt(record, place), passages: passagesAt(record, place) };
}

function passagesAt({ pieces, trouble }: MessageRecord, place: number): Passage[] {
  if (place === TROUBLE_PLACE && trouble) return [{ role: 'client', text: trouble.text }];
  const piece = pieces[place >> 1];
  const isResult = place % 2 === 1;
  if (piece?.type !== 'tool')
    return piece && 'text' in piece && !isResult ? [{ role: ROLES[piece.type], text: piece.text }] : [];
  if (!isResult) return [callPassage(piece.name, piece.input)];
  const said = userWordsOf(piece).map(({ text }): Passage => ({ role: 'user', text }));
  return piece.output === piece.feedback ? said : [{ role: 'result', text: piece.output }, ...said];
}
