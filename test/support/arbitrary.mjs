import fc from 'fast-check';

export const SEEDED = { seed: 20_261_225, numRuns: 40 };

const AWKWARD = [
  ...['```', '````', '~~~', '`', '\n', '\n\n', '\r\n', '\n# ', '\n## Injected', '\n- ', '\n> ', '\n===', '\n    '],
  ...['<script>', '</code>', '<!--', '[a](http://example.com)', '![b](c)', '**', '_', '&amp;', '\\', '"', '|'],
  ...['\x1b[31m', '\x07', '\u2028', '\u202e', '\ud83d', '認証', 'ｶﾞ', '🙂', 'é', ' ', 'word', '{"type":"user"}'],
];

/** Text that tries to be markup, an escape sequence or a record. */
export const awkwardText = fc
  .array(fc.constantFrom(...AWKWARD), { maxLength: 25 })
  .map((parts) => `x${parts.join('')}`);

const path = fc.constantFrom('src/cart.js', 'src/税.js', 'docs/a b.md', 'src/"q".js');
const command = fc.constantFrom('npm test', 'npm run lint', 'ls', 'git commit -m "Fix"', 'echo "日本語"');
const output = fc.oneof(awkwardText, fc.constantFrom('3 passed', '1 failed, 2 passed', '[main 1a2b3c4] Fix'));
const status = fc.constantFrom('pending', 'in_progress', 'completed');

/** One finished step, as the name of a `Transcript` method and its arguments. */
const step = fc.oneof(
  fc.tuple(fc.constant('bash'), command, output, fc.boolean()),
  fc.tuple(fc.constant('edit'), path, awkwardText, awkwardText),
  fc.tuple(fc.constant('write'), path, awkwardText),
  fc.tuple(fc.constant('read'), path, awkwardText),
  fc.tuple(fc.constant('remark'), awkwardText),
  fc.tuple(fc.constant('todos'), fc.dictionary(awkwardText, status, { maxKeys: 3 })),
  fc.tuple(fc.constant('compact'), awkwardText),
);

export const turns = fc.array(
  fc.record({ ask: awkwardText, steps: fc.array(step, { maxLength: 6 }), answer: awkwardText }),
  {
    minLength: 1,
    maxLength: 5,
  },
);

export function play(transcript, played) {
  for (const { ask, steps, answer } of played) {
    transcript.user(ask);
    for (const [method, ...args] of steps) transcript[method](...args);
    transcript.reply(answer);
  }
  return transcript;
}
