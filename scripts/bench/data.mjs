// The benchmark's inputs. A history is `{ projects, cwd, file }`: its folder, and its newest session's directory and path.
import { execFileSync } from 'node:child_process';
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { basename, join } from 'node:path';

export function generated(generator, out, options) {
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const manifest = JSON.parse(execFileSync(process.execPath, [generator, '--out', out, ...flags]));
  return { ...manifest.newest, needles: manifest.needles, projects: join(out, 'projects') };
}

/** A repository with some history and an uncommitted change, so that git has its usual work to do. */
export function repository(directory) {
  mkdirSync(directory, { recursive: true });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], { cwd: directory });
  git('init', '-q');
  for (let index = 0; index < 20; index++) {
    writeFileSync(join(directory, `file${index}.txt`), 'text\n');
    git('add', '.');
    git('commit', '-qm', `Add file ${index}`);
  }
  writeFileSync(join(directory, 'file0.txt'), 'changed\n');
  return directory;
}

/** A session of `cwd`: one request, then whatever `fill` writes. */
function session(projects, cwd, fill) {
  const folder = join(projects, cwd.replace(/[^A-Za-z0-9]/g, '-'));
  mkdirSync(folder, { recursive: true });
  const file = join(folder, 'bbbbbbbb-0000-4000-8000-000000000000.jsonl');
  const fd = openSync(file, 'w');
  writeSync(
    fd,
    `${JSON.stringify({ type: 'user', message: { role: 'user', content: 'Begin.' }, cwd, uuid: 'first' })}\n`,
  );
  fill((text) => writeSync(fd, text));
  closeSync(fd);
  return { file, cwd, projects };
}

/** The newest session again, as one of `cwd`. Its subagents move with it. */
export function movedTo(history, cwd) {
  const moved = session(history.projects, cwd, (write) => {
    const fd = openSync(history.file, 'r');
    // In runs of whole lines, since a gigabyte is too long for one string.
    const buffer = Buffer.alloc(64e6);
    for (let at = 0, end = 1; end > 0; at += end) {
      end = buffer.subarray(0, readSync(fd, buffer, { position: at })).lastIndexOf('\n') + 1;
      write(buffer.toString('utf8', 0, end).replaceAll(history.cwd, JSON.stringify(cwd).slice(1, -1)));
    }
    closeSync(fd);
  });
  const [from, to] = [history, moved].map(({ file }) => file.replace(/\.jsonl$/, ''));
  if (existsSync(from)) renameSync(from, to);
  return moved;
}

/** Every session under `source`, again and again up to `bytes`. Each round has ids of its own, as new work would. */
export function repeated(source, projects, cwd, bytes) {
  const isSession = (path) =>
    /projects[\\/][^\\/]+[\\/][^\\/]+\.jsonl$/.test(path) && !basename(path).startsWith('agent-');
  const files = readdirSync(source, { recursive: true }).filter(isSession).sort();
  if (files.length === 0) throw new Error(`no projects/*/*.jsonl under ${source}`);
  const texts = files.map((path) => readFileSync(join(source, path), 'utf8'));
  return session(projects, cwd, (write) => {
    for (let written = 0, index = 0; written < bytes; index++) {
      const round = Math.floor(index / texts.length)
        .toString(16)
        .padStart(4, '0');
      const text = texts[index % texts.length].replace(/(?<="(?:uuid|parentUuid)":"|"toolu_|"msg_)\w{4}/g, round);
      written += write(text);
    }
  });
}

export function oneHugeLine(projects, cwd, megabytes) {
  return session(projects, cwd, (write) => {
    const call = { type: 'tool_use', id: 'dump', name: 'Bash', input: { command: 'cat dump.sql' } };
    write(`${JSON.stringify({ type: 'assistant', message: { role: 'assistant', content: [call] } })}\n`);
    write('{"type":"user","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"dump","content":"');
    const megabyte = `${'INSERT INTO orders VALUES (1, 2);'.padEnd(98)}\\n`.repeat(10_000);
    for (let index = 0; index < megabytes; index++) write(megabyte);
    write('"}]}}\n');
  });
}
