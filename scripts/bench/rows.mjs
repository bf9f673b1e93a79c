// The benchmark's rows. `runs` gives the calls to time, and their mean is held `against` a yardstick.
import { join } from 'node:path';
import { RARE_WORD } from './inputs.mjs';

const QUESTION = 'why did the tests fail after we changed the cache key?';
const COMMON_WORD = 'test';

const NODE = { name: '`node -e 0`', commandFor: () => [process.execPath, '-e', '0'] };
const ripgrep = (word) => ({
  name: '`rg -i -c`',
  commandFor: ({ home }) => ['rg', '-i', '-c', word, join(home, '.claude', 'projects')],
});

const tsuzuki = (history, ...args) => ({ ...history, args, mustPrint: true });
const briefings = (histories) => histories.map((history) => tsuzuki(history));
const viewer = (history, page) => ({ ...tsuzuki(history, 'serve', '--port', '0'), page });

function hook(history, fields) {
  const call = { session_id: 'new', cwd: history.cwd, transcript_path: history.transcript, ...fields };
  return { ...tsuzuki(history, 'hook'), input: JSON.stringify(call) };
}

const sessionStart = (history, source) => hook(history, { hook_event_name: 'SessionStart', source });

/** `megabytes` is the size of a whole history. */
export function rowsOf(inputs, megabytes) {
  const history = () => inputs.history(megabytes * 1e6);
  return [
    { work: 'A briefing with git, 1 MB', runs: () => briefings(inputs.sessionsNear(1e6)), against: NODE },
    { work: 'A briefing with git, 3 MB', runs: () => briefings(inputs.sessionsNear(3e6)), against: NODE },
    {
      work: 'A briefing of Codex with git, 1 MB',
      runs: () => briefings(inputs.sessionsNear(1e6, 'codex')),
      against: NODE,
    },
    { work: '`--list` of a project', runs: () => [tsuzuki(inputs.busiestProject(), '--list')], against: NODE },
    {
      work: 'The hook at start-up, with unfinished work',
      runs: () => [sessionStart({ ...inputs.busiestProject(), transcript: undefined }, 'startup')],
      against: NODE,
    },
    {
      work: 'The hook at a prompt',
      runs: () => [{ ...hook(inputs.busiestProject(), { hook_event_name: 'UserPromptSubmit' }), mustPrint: false }],
      against: NODE,
    },
    {
      work: 'The hook after a compaction, 3 MB',
      runs: () => inputs.sessionsNear(3e6).map((one) => ({ ...sessionStart(one, 'compact'), mustPrint: false })),
      against: NODE,
    },
    {
      work: `A whole question over ${megabytes} MB, with its briefing`,
      runs: () => [tsuzuki(history(), '--all', '--query', QUESTION)],
      against: ripgrep(RARE_WORD),
      showsMemory: true,
    },
    {
      work: `A search of ${megabytes} MB for a common word`,
      runs: () => [tsuzuki(history(), 'search', COMMON_WORD, '--all')],
      against: ripgrep(COMMON_WORD),
    },
    {
      work: `A search of ${megabytes} MB for a rare word`,
      runs: () => [tsuzuki(history(), 'search', RARE_WORD, '--all')],
      against: ripgrep(RARE_WORD),
    },
    {
      work: `\`log --all\` of ${megabytes} MB`,
      runs: () => [tsuzuki(history(), 'log', '--all', '--since', '7d')],
      against: ripgrep(RARE_WORD),
    },
    { work: `The viewer's log of ${megabytes} MB`, runs: () => [viewer(history(), '/')], against: ripgrep(RARE_WORD) },
    {
      work: `The viewer's usage of ${megabytes} MB`,
      runs: () => [viewer(history(), '/usage')],
      against: ripgrep(RARE_WORD),
    },
    { work: 'A briefing, 50 MB', runs: () => briefings([inputs.longSession(50e6)]), against: NODE, showsMemory: true },
    {
      work: 'A briefing, 1 GB',
      runs: () => briefings([inputs.longSession(1e9)]),
      against: NODE,
      showsMemory: true,
      isHuge: true,
    },
  ];
}
