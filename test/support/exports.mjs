import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { World } from './world.mjs';

const FILES = { 'cart.js': 'total = 0\n', 'tax.js': 'rate = 8\n', '.gitignore': '*.log\n' };

export const unpacked = (file) => gunzipSync(readFileSync(file)).toString();

/** A sender stopped in mid-edit, and a receiver with a clone at another path and no sessions. */
export function journey() {
  const [sender, receiver] = [new World().repository(FILES), new World()];
  const session = sender.session().user('Fix the total. Do not commit.').edit('cart.js', 'total = 0', 'total = sum');
  session.agent('Audit', 'Audit the tax.', (agent) => agent.reply('The rate is old.')).notify();
  session.beginEdit('tax.js', 'rate = 8', 'rate = 10').save();
  sender.write('cart.js', 'total = sum\n');
  receiver.git('clone', '-q', sender.cwd, '../my clone');
  receiver.cwd = join(receiver.home, 'my clone');
  rmSync(receiver.config, { recursive: true });
  const send = async (...options) => {
    const { path } = await sender.json('export', ...options);
    renameSync(path, join(receiver.home, 'the cart.tsuzuki'));
    return join(receiver.home, 'the cart.tsuzuki');
  };
  return { sender, receiver, session, send };
}

/** An export with its first line and its parts changed, as anyone could make it. */
export function forge(world, file, change) {
  const [first, ...rest] = unpacked(file).split('\n');
  const header = JSON.parse(first);
  const body = change(header, rest.join('\n')) ?? rest.join('\n');
  const bytes = Buffer.byteLength(body);
  return world.write(
    '../forged.tsuzuki',
    gzipSync(`${JSON.stringify({ ...header, bytes, ...header.claim })}\n${body}`),
  );
}
export const part = (label, text) => `${JSON.stringify({ ...label, bytes: Buffer.byteLength(text) })}\n${text}\n`;
