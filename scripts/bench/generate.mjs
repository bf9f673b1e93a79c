// Writes a seeded Claude Code history in which most bytes are tool output, stored twice as the client does.
// Usage: node generate.mjs --out DIR [--mb 170] [--sessions 200] [--projects 10] [--big-mb 0] [--subagents 0]
// Prints where the newest session is, and the rare terms that were planted.
import { closeSync, futimesSync, mkdirSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';

const defaults = { out: '', mb: '170', sessions: '200', projects: '10', 'big-mb': '0', subagents: '0' };
const { values } = parseArgs({
  options: Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, { type: 'string', default: value }]),
  ),
});

let seed = 20_260_101;
function below(limit) {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % limit;
}
const anyOf = (choices) => choices[below(choices.length)];
const hex = (length) => Array.from({ length }, () => below(16).toString(16)).join('');
const uuid = () => [8, 4, 4, 4, 12].map(hex).join('-');
/** Mostly small, now and then many times the mean. */
const skewed = (mean) => Math.ceil(mean * 0.25 + mean * 1.5 * (below(1000) / 1000) ** 3 * 2);

const ENGLISH = 'order cart price the stock total is of check coupon return tax and ship test error cache user'.split(
  ' ',
);
const JAPANESE = '注文を 在庫の 確認して 合計が 認証を 修正します。 送料は テストを 追加しました。 設定の'.split(' ');
const words = (count, from = ENGLISH, gap = ' ') => Array.from({ length: count }, () => anyOf(from)).join(gap);
const corpus = (line) => Array.from({ length: 4000 }, line).join('');
const CORPORA = {
  english: corpus(() => `${words(12)}.${below(4) ? ' ' : '\n'}`),
  japanese: corpus(() => words(8, JAPANESE, '')),
  code: corpus((_, line) => `${line}\t  if (${words(1)}) return { ${words(1)}: find("${words(2)}") };\n`),
  log: corpus(() => `INFO src/${words(1)}.ts:${below(300)} ${words(6)}\n`),
};
function passage(kind, meanLength) {
  const length = skewed(meanLength);
  const start = below(CORPORA[kind].length - length);
  return CORPORA[kind].slice(start, start + length);
}

let clock = Date.UTC(2026, 0, 1);

function writeSession(file, { cwd, sessionId, bytes, agentId, cut, term = '' }) {
  mkdirSync(dirname(file), { recursive: true });
  const fd = openSync(file, 'w');
  const language = below(4) ? 'english' : 'japanese';
  let written = 0;
  let compactedAt = 0;
  let parentUuid = null;
  const write = (fields, after) => {
    clock += 2000;
    const place = { uuid: uuid(), timestamp: new Date(clock).toISOString() };
    const session = { cwd, sessionId, version: '2.1.200', gitBranch: 'main' };
    const record = { parentUuid, isSidechain: Boolean(agentId), agentId, ...fields, ...place, ...after, ...session };
    written += writeSync(fd, `${JSON.stringify(record)}\n`);
    parentUuid = place.uuid;
  };
  const user = (content, after) => write({ type: 'user', message: { role: 'user', content } }, after);
  const model = (id, block, stop_reason = 'tool_use') => {
    const usage = { input_tokens: 9, cache_read_input_tokens: below(150_000), output_tokens: below(900) };
    const message = { model: 'claude', id, type: 'message', role: 'assistant', content: [block], stop_reason, usage };
    write({ message, requestId: `req_${hex(24)}`, type: 'assistant' });
  };
  const step = (answered) => {
    const [response, id, file_path] = [`msg_${hex(24)}`, `toolu_${hex(24)}`, `${cwd}/src/${words(2, ENGLISH, '/')}.ts`];
    if (below(3) === 0) model(response, { type: 'thinking', thinking: passage('english', 900), signature: hex(64) });
    if (below(2) === 0) model(response, { type: 'text', text: passage(language, 150) });
    const name = anyOf(['Read', 'Bash', 'Bash', 'Edit', 'Read']);
    const edit = { file_path, old_string: passage('code', 300), new_string: passage('code', 400) };
    const input = { Read: { file_path }, Bash: { command: `npm test -- ${words(1)}` }, Edit: edit }[name];
    model(response, { type: 'tool_use', id, name, input });
    if (!answered) return;
    const output = name === 'Bash' ? passage('log', 5500) : passage('code', 14_000);
    const content = name === 'Edit' ? `The file ${file_path} has been updated.` : output;
    const is_error = name === 'Bash' ? below(12) === 0 : undefined;
    user([{ tool_use_id: id, type: 'tool_result', content, is_error }], { toolUseResult: { output } });
  };
  while (written < bytes) {
    if (written - compactedAt > 3e6) {
      write({ type: 'system', subtype: 'compact_boundary' });
      user(`Summary:\n${passage(language, 12_000)}`, { isCompactSummary: true });
      compactedAt = written;
    }
    user(`${passage(language, 180)} ${written === 0 ? term : ''}`);
    for (let steps = 1 + below(14); steps > 0 && written < bytes; steps--) step(true);
    model(`msg_${hex(24)}`, { type: 'text', text: passage(language, 900) }, 'end_turn');
  }
  if (cut) step(false);
  futimesSync(fd, clock / 1000, clock / 1000);
  closeSync(fd);
}

const count = Number(values.sessions);
const sizes = Array.from({ length: count }, () => skewed((Number(values.mb) * 1e6) / count));
if (Number(values['big-mb']) > 0) sizes.push(Number(values['big-mb']) * 1e6);
const terms = ['Kilimanjaro-7f3a', '棚卸し差異'];
const needles = [];
let newest;
for (const [index, bytes] of sizes.entries()) {
  const cwd = `/home/dev/project${index === count ? 0 : index % Number(values.projects)}`;
  const sessionId = uuid();
  const file = join(values.out, 'projects', cwd.replaceAll('/', '-'), `${sessionId}.jsonl`);
  writeSession(file, { cwd, sessionId, bytes, term: terms[index] });
  if (terms[index]) needles.push({ needle: terms[index], where: 'prompt', file });
  newest = { file, cwd, sessionId };
}
for (let index = 0; index < Number(values.subagents); index++) {
  const agentId = `a${hex(16)}`;
  const base = join(dirname(newest.file), newest.sessionId, 'subagents', `agent-${agentId}`);
  writeSession(`${base}.jsonl`, { ...newest, agentId, bytes: skewed(410e3), cut: index % 4 === 3 });
  writeFileSync(`${base}.meta.json`, JSON.stringify({ agentType: 'general-purpose', description: words(5) }));
}
console.log(JSON.stringify({ newest, needles }));
