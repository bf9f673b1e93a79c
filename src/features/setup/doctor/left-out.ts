import type { ClientSetup } from '../../../clients/client-setup.ts';
import type { Context } from '../../../session/context.ts';
import { checkoutOf } from '../places.ts';
import { readReceipt } from '../receipt.ts';

/** Whether the user ran `install` for other clients only, and set this one up in no other way. */
export function isLeftOut(context: Context, client: ClientSetup): boolean {
  const checkout = checkoutOf(context);
  if (client.hasPlugin(checkout) || client.hooks?.registration(checkout).hooks.length) return false;
  return readReceipt(context.host)?.clients.includes(client.name) === false;
}
