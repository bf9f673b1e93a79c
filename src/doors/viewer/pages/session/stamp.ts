import { TsuzukiError } from '../../../../core/errors.ts';
import { dataOf } from '../../../../session/command/runner.ts';
import { requireId, type Serve } from '../../../mcp/requests.ts';
import readStamp from '../../conversation/stamp-command.ts';

/** What an open page polls. It is empty if the id names no session, and the page itself then says why. */
export function sessionStamp(serve: Serve, id: string): Promise<string> {
  return serve({ all: true }, async (context) => {
    try {
      requireId(context, id);
      return (await dataOf(readStamp, context, { target: id })).stamp;
    } catch (error) {
      if (error instanceof TsuzukiError) return '';
      throw error;
    }
  });
}
