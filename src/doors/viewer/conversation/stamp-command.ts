// Lets an open page ask cheaply whether its session has changed.
import * as z from 'zod/mini';
import { placeOf } from '../../../features/show/target.ts';
import { command } from '../../../session/command/command.ts';
import { stampOf } from './stamp.ts';

export default command({
  input: z.object({ target: z.string() }),
  run: async ({ target }, context) => ({ stamp: stampOf(context, await placeOf(context, target, undefined)) }),
});
