// Makes calls and results read their bulk from the transcript when asked, so that a long session is not held in memory.
import type { JsonObject } from '../../core/io/json-lines.ts';
import type { Call, Event, Lazy, Result } from '../../core/model/event.ts';
import { otherAction } from '../tools.ts';
import { clientFileAction, fileAction } from './actions.ts';
import { type Block, blocksOf, readMessage } from './records.ts';
import { resultEvents } from './results.ts';

export type OnDisk = Lazy<JsonObject | undefined>;

export function leaveInputOnDisk(call: Call, record: OnDisk): void {
  const { id, name, action } = call;
  const input = inputOnDisk(id, record);
  if (action.type === 'edit') call.action = fileAction(name, action.path, input);
  else if (action.type === 'housekeeping' && action.change) call.action = clientFileAction(name, action.subject, input);
  else if (action.type === 'other') call.action = otherAction(input, action.searches);
}

function inputOnDisk(id: string, record: OnDisk): Lazy<unknown> {
  return () => blocksIn(record()).find((block) => block.id === id)?.input;
}

export function leaveOutputOnDisk(result: Result, onDisk: OnDisk): void {
  const { call, at } = result;
  result.output = () => {
    const record = onDisk();
    const block = blocksIn(record).find(({ tool_use_id }) => tool_use_id === call.id);
    return (block && resultEvents({ call }, block, record, at).find(isResult)?.output()) ?? '';
  };
}

export function isResult(event: Event): event is Result {
  return event.kind === 'result';
}

function blocksIn(record: JsonObject | undefined): Block[] {
  return blocksOf(readMessage(record?.message).content);
}
