// Plays a seeded history of a project: sessions and a person edit real files, and commit to a real repository.
// Every line is an object that keeps its author wherever it goes, so the truth owes nothing to matching text.
import { rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { structuredPatch } from 'diff';
import { idOf, item, reply, rollout, sent, start } from './rollout.mjs';
import { HOUR, NOW } from './world.mjs';

const NOUNS = ['cart', 'tax', 'price', 'order', 'stock', 'coupon', 'invoice', 'refund'];
const COMMON = ['return null;', 'count += 1;', "log('done');", 'await flush(queue);'];

/** Runs a command of which the client records that it changed a file. `before` is undefined for a new one. */
export function runScript(thread, command, path, before, after) {
  const filePath = thread.file(path);
  const { hunks } = structuredPatch(path, path, before ?? '', after, '', '', { context: 3 });
  const bashEditDiff = { files: [{ filePath, created: before === undefined, hunks }], changedFiles: [filePath] };
  return thread.call('Bash', { command }).result('', { toolUseResult: { bashEditDiff } });
}

export class History {
  /** With `scripts`, some edits are made by a script, and only the client's diff shows them. */
  constructor(world, seed, { git = true, scripts = false } = {}) {
    Object.assign(this, { world, git, scripts, state: seed * 7919 + 1, time: NOW - 2000 * HOUR, serial: 0 });
    Object.assign(this, { files: new Map(), sessions: [], deleted: [], attempted: [], commits: [], style: 0 });
    for (const name of ['cart.js', 'src/tax.js']) this.files.set(name, [...this.block(null), ...this.block(null)]);
    if (git) world.git('init', '-q', '-b', 'main');
    this.commit();
  }

  play(turns) {
    for (let turn = 0; turn < turns; turn++) {
      this.time += (1 + this.below(30)) * HOUR;
      const actor = this.below(3) === 0 ? undefined : this.beginTurn(`Request ${turn}`);
      for (let steps = 1 + this.below(3); steps > 0; steps--)
        this[this.pick(actor ? SESSION_STEPS : PERSON_STEPS)](actor);
      actor?.end();
      if (this.below(5) < 2) this.commit();
    }
    this.flush();
    for (const session of this.sessions) session.save();
    return this;
  }

  below(limit) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  pick(list) {
    return list[this.below(list.length)];
  }

  tick() {
    this.time += 20_000;
    return this.time;
  }

  statement(author) {
    const [name, other] = [`${this.pick(NOUNS)}${++this.serial}`, this.pick(NOUNS)];
    const own = [`const ${name} = load('${other}');`, `${other}.push(${name}, 2);`, `assert(${name} > ${other});`];
    return { text: this.below(5) === 0 ? this.pick(COMMON) : this.pick(own), isBody: true, author };
  }

  block(author) {
    const body = Array.from({ length: 1 + this.below(4) }, () => this.statement(author));
    const header = { text: `function ${this.pick(NOUNS)}Step${++this.serial}() {`, isHeader: true, author };
    return [header, ...body, { text: '}', author }, { text: '', author }];
  }

  shown({ text, isBody }) {
    const styled = this.style % 2 ? text.replaceAll("'", '"').replace(/;$/, '').replace('() {', ' () {') : text;
    return isBody ? `${this.style % 2 ? '\t' : '  '}${styled}` : styled;
  }

  textOf(lines) {
    return lines.map((line) => `${this.shown(line)}\n`).join('');
  }

  anyFile() {
    return this.pick([...this.files.keys()]);
  }

  placesIn(path, wanted) {
    return this.files.get(path).flatMap((line, index) => (wanted(line) ? [index] : []));
  }

  inBody(path) {
    return this.pick(this.placesIn(path, ({ isBody, isHeader }) => isBody || isHeader)) + 1;
  }

  betweenBlocks(path) {
    return this.pick([...this.placesIn(path, ({ isHeader }) => isHeader), this.files.get(path).length]);
  }

  splice(actor, path, at, count, added) {
    const before = this.files.get(path);
    const after = before.toSpliced(at, count, ...added);
    this.files.set(path, after);
    actor?.edit({ path, before, after, at, count });
    return before.slice(at, at + count);
  }

  addBlock(actor) {
    const path = this.anyFile();
    this.splice(actor, path, this.betweenBlocks(path), 0, this.block(actor?.author ?? null));
  }

  addLine(actor, line = this.statement(null), path = this.anyFile()) {
    this.splice(actor, path, this.inBody(path), 0, [{ ...line, author: actor?.author ?? null }]);
  }

  addFile(actor) {
    const path = `src/new${++this.serial}.js`;
    const after = [...this.block(actor?.author ?? null), ...this.block(actor?.author ?? null)];
    this.files.set(path, after);
    actor?.edit({ path, after });
  }

  changeLine(actor) {
    const path = this.anyFile();
    const at = this.pick(this.placesIn(path, ({ isBody }) => isBody));
    if (at === undefined) return;
    const { text } = this.files.get(path)[at];
    const changed = text.replace(/\)?;$/, (end) => ` + ${++this.serial}${end}`);
    this.splice(actor, path, at, 1, [{ text: changed, isBody: true, author: actor?.author ?? null }]);
  }

  deleteLine(actor) {
    const path = this.anyFile();
    const at = this.pick(this.placesIn(path, ({ isBody }) => isBody));
    if (at !== undefined) this.deleted.push({ path, line: this.splice(actor, path, at, 1, [])[0], time: this.time });
  }

  /** Types again a line that was deleted, and the deletion committed. */
  addAgain(actor) {
    const gone = this.pick(this.deleted.filter(({ path, isCommitted }) => isCommitted && this.files.has(path)));
    if (gone) this.addLine(actor, gone.line, gone.path);
  }

  /** Types a line that is in the project already, or that a session tried and failed to write. */
  typeTheSame(actor) {
    const line = this.pick([...this.files.get(this.anyFile()), ...this.attempted].filter(({ isBody }) => isBody));
    if (line) this.addLine(actor, line);
  }

  moveBlock(actor) {
    const [from, to] = [this.anyFile(), this.anyFile()];
    const starts = this.placesIn(from, ({ isHeader }) => isHeader);
    if (starts.length < 2) return;
    const at = this.pick(starts);
    const end = starts.find((index) => index > at) ?? this.files.get(from).length;
    if (from !== to && this.below(2)) {
      this.splice(actor, to, this.betweenBlocks(to), 0, this.files.get(from).slice(at, end));
      this.splice(actor, from, at, end - at, []);
      return;
    }
    const moved = this.splice(actor, from, at, end - at, []);
    this.splice(actor, to, this.betweenBlocks(to), 0, moved);
  }

  moveLine(actor) {
    const path = this.anyFile();
    const at = this.pick(this.placesIn(path, ({ isBody, text }) => isBody && !COMMON.includes(text)));
    if (at === undefined) return;
    const moved = this.splice(actor, path, at, 1, []);
    this.splice(actor, path, this.inBody(path), 0, moved);
  }

  rename(actor) {
    const [from, to] = [this.anyFile(), `lib/renamed${++this.serial}.js`];
    this.files.set(to, this.files.get(from));
    this.files.delete(from);
    actor?.run(`mkdir -p lib && ${this.git ? 'git ' : ''}mv ${from} ${to}`);
  }

  format(actor) {
    this.style++;
    actor?.run('npx prettier --write .');
  }

  fail(actor) {
    const line = this.statement(null);
    const path = this.anyFile();
    this.attempted.push(line);
    actor.fail(path, this.shown(this.files.get(path)[0]), this.shown(line));
  }

  /** `git reset --hard`, or `git revert` if nothing is uncommitted. */
  revert() {
    const isClean = this.commits.at(-1)?.text === this.wholeText();
    const earlier = this.commits.at(isClean ? -2 : -1);
    if (!earlier) return;
    Object.assign(this, { files: new Map(earlier.files), style: earlier.style });
    if (isClean) this.commit();
  }

  wholeText() {
    return [...this.files].map(([path, lines]) => `${path}\n${this.textOf(lines)}`).join('');
  }

  flush() {
    for (const path of this.onDisk ?? []) rmSync(join(this.world.cwd, path));
    this.onDisk = [...this.files.keys()];
    for (const [path, lines] of this.files) this.world.write(path, this.textOf(lines));
  }

  commit() {
    if (!this.git) return;
    this.flush();
    this.world.gitTime = this.tick();
    const amends = this.commits.length > 1 && this.below(8) === 0;
    this.world.git('add', '-A');
    this.world.git('commit', '-q', '--allow-empty', '-m', `Change ${++this.serial}`, ...(amends ? ['--amend'] : []));
    if (amends) this.commits.pop();
    this.commits.push({ files: new Map(this.files), style: this.style, text: this.wholeText() });
    for (const gone of this.deleted) gone.isCommitted = true;
    this.tick();
  }

  beginTurn(request) {
    const resumed = this.below(3) === 0 ? this.pick(this.sessions) : undefined;
    const session = resumed ?? new (this.below(4) === 0 ? CodexSession : ClaudeSession)(this);
    if (!resumed) this.sessions.push(session);
    session.author = { sessionId: session.id, request };
    session.begin(request);
    return session;
  }

  /** The fewest whole lines around a change that occur only once, and some more. */
  hunkOf({ before, after, at, count }) {
    for (let margin = this.below(3); ; margin++) {
      const [from, to] = [Math.max(0, at - margin), Math.min(before.length, at + count + margin)];
      const old = this.textOf(before.slice(from, to));
      if (old.trim() && this.textOf(before).split(old.trimEnd()).length === 2)
        return { from, to, old, fresh: this.textOf(after.slice(from, to + after.length - before.length)) };
    }
  }
}

const EDITS = ['addBlock', 'addBlock', 'addLine', 'addLine', 'changeLine', 'changeLine', 'deleteLine', 'addAgain'];
const SHARED_STEPS = [...EDITS, 'typeTheSame', 'moveBlock', 'moveLine', 'addFile', 'rename', 'format'];
const SESSION_STEPS = [...SHARED_STEPS, ...EDITS, 'fail'];
const PERSON_STEPS = [...SHARED_STEPS, 'typeTheSame', 'revert', 'revert'];

class ClaudeSession {
  constructor(history) {
    this.history = history;
    this.transcript = history.world.session({ time: history.time });
    this.id = this.transcript.id;
    /** Some versions record the whole file with each edit. */
    this.keepsOriginals = history.below(2) === 0;
  }

  now() {
    this.transcript.time = this.history.tick();
    return this.transcript;
  }

  begin(request) {
    this.now().user(request);
  }

  end() {
    this.now().reply('Done.');
  }

  run(command) {
    this.now().bash(command, '');
  }

  fail(path, line, added) {
    this.now().beginEdit(path, line, `${line}\n${added}`).result('String not found.', { failed: true });
  }

  edit(change) {
    if (this.history.below(6) > 0) this.editIn(this.now(), change);
    else
      this.now()
        .agent('Help', 'Help.', (agent) => this.editIn(agent, change).reply('Done.'))
        .notify();
  }

  editIn(thread, change) {
    const { history } = this;
    const { path, before, after } = change;
    const [old, whole] = [before && history.textOf(before), history.textOf(after)];
    const details = this.keepsOriginals && !thread.agentId ? { toolUseResult: { originalFile: old } } : {};
    const tool = history.below(8);
    if (tool === 0) {
      if (before) thread.bash(`cat ${path}`, old);
      return thread.bash(`cat > ${path} <<'EOF'\n${whole}EOF`, '');
    }
    if (tool > 5 && history.scripts) return runScript(thread, 'python3 change.py', path, old, whole);
    if (!before) return thread.write(path, whole);
    const updated = `The file ${thread.file(path)} has been updated.`;
    if (tool === 1) return thread.read(path, old).beginWrite(path, whole).result(updated, details);
    const hunk = history.hunkOf(change);
    if (tool < 5) thread.read(path, old, tool === 2 ? hunk.from + 1 : undefined);
    return thread.beginEdit(path, hunk.old, hunk.fresh).result(updated, details);
  }

  save() {
    this.transcript.save();
  }
}

class CodexSession {
  constructor(history) {
    Object.assign(this, { history, number: ++history.serial, records: [] });
    this.id = idOf(this.number);
  }

  add(...records) {
    const timestamp = new Date(this.history.tick()).toISOString();
    this.records.push(...records.flat().map((record) => ({ ...record, timestamp })));
  }

  begin(request) {
    this.add(start(), sent(request));
  }

  end() {
    this.add(reply('Done.'));
  }

  run(cmd) {
    const call_id = `call_${++this.history.serial}`;
    const call = item('function_call', { name: 'exec_command', call_id, arguments: JSON.stringify({ cmd }) });
    this.add(call, item('function_call_output', { call_id, output: 'Process exited with code 0\nOutput:\n' }));
  }

  patch(body, output = 'Success. Updated the following files:') {
    const [call_id, input] = [`call_${++this.history.serial}`, `*** Begin Patch\n${body}*** End Patch`];
    this.add(item('custom_tool_call', { name: 'apply_patch', call_id, input }));
    this.add(item('custom_tool_call_output', { call_id, output }));
  }

  fail(path, line, added) {
    this.patch(`*** Update File: ${path}\n@@\n ${line}\n+${added}\n`, 'apply_patch verification failed: no such lines');
  }

  edit({ path, before, after, at, count }) {
    const signed = (sign, lines) => lines.map((line) => `${sign}${this.history.shown(line)}\n`).join('');
    if (!before) return this.patch(`*** Add File: ${path}\n${signed('+', after)}`);
    const body = [
      signed(' ', before.slice(Math.max(0, at - 3), at)),
      signed('-', before.slice(at, at + count)),
      signed('+', after.slice(at, at + count + after.length - before.length)),
      signed(' ', before.slice(at + count, at + count + 3)),
    ];
    return this.patch(`*** Update File: ${path}\n@@\n${body.join('')}`);
  }

  save() {
    const seconds = Date.parse(this.records.at(-1).timestamp) / 1000;
    utimesSync(rollout(this.history.world, this.records, { number: this.number }), seconds, seconds);
  }
}
