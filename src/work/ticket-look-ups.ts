// A request such as "fix #113" or a bare link states its goal elsewhere. This finds the call that read it.
import type { Action } from '../core/model/event.ts';
import { baseName } from '../core/paths.ts';

/** A longer request states its goal itself. */
const SHORT_CHARACTERS = 600;
const ADDRESS = /https?:\/\/[!-~]+/g;
/** An issue's number, or an id such as `SHOP-12` or `shop-a0y`. */
const ID = /(?<![\w.-])(?:\d{2,7}|(?<=#|(?:issues|pull)\/)\d|[A-Za-z]{2,20}-\w{1,12}(?:\.\d+)?)(?![\w-])/g;
const LOOK_UP = /\b(?:view|show|get|api|curl|wget)\b/;
const DOCUMENT = /\.(?:md|txt|rst|adoc)$/i;

export function pointsAt(request: string, action: Action): boolean {
  if (request.length > SHORT_CHARACTERS) return false;
  const asked = request.normalize('NFKC');
  if (action.type === 'read') return DOCUMENT.test(action.path) && asked.includes(baseName(action.path));
  const addresses = (asked.match(ADDRESS) ?? []).map((address) => address.replace(/[.,;:)\]>]+$/, ''));
  const ids = asked.match(ID) ?? ([] as string[]);
  if (addresses.length + ids.length === 0) return false;
  const call = lookUpIn(action);
  return addresses.some((address) => call.includes(address)) || !!call.match(ID)?.some((id) => ids.includes(id));
}

/** Tells the commands that did more than read the request's ticket, or a subtask of it such as `shop-a0y.2`. */
export function actsOnTicket(request: string): (action: Action) => boolean {
  const ids: string[] = (request.length <= SHORT_CHARACTERS && request.normalize('NFKC').match(ID)) || [];
  return (action) =>
    ids.length > 0 &&
    action.type === 'command' &&
    action.command.length <= SHORT_CHARACTERS &&
    !LOOK_UP.test(action.command) &&
    !!action.command.match(ID)?.some((id) => ids.includes(id) || ids.includes(id.replace(/\.\d+$/, '')));
}

function lookUpIn(action: Action): string {
  if (action.type === 'command') return LOOK_UP.test(action.command) ? action.command : '';
  return action.type === 'other' && !action.searches ? (action.detail ?? action.subject)() : '';
}
