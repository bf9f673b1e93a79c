import { expect, test } from 'vitest';
import { jsonOf } from '../../support/sessions.mjs';

test('a key that is only `sk_` and letters is redacted, and a long name is not', async () => {
  const name = 'sk_buffer_allocate_with_headroom_and_flags';
  const { requests } = await jsonOf((session) => session.user(`Use sk_${'QwErTy'.repeat(5)} in ${name}`));
  expect(requests.at(-1).text).toBe(`Use [redacted] in ${name}`);
});
