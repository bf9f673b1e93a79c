// The first process of a sandbox with no network. It serves the scripted API on loopback, and runs the client.
import { execFileSync, spawn } from 'node:child_process';
import { connect, createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import { pipeline } from 'node:stream';

const [socket, port, command, ...args] = process.argv.slice(2);
execFileSync('ip', ['link', 'set', 'lo', 'up']);
if (Object.keys(networkInterfaces()).join() !== 'lo') throw new Error('this is not a network namespace of its own');

createServer((client) => pipeline(client, connect(socket), client, () => {})).listen(Number(port), '127.0.0.1', () => {
  spawn(command, args, { stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));
});
