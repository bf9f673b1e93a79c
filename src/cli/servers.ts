import { createRequire } from 'node:module';
import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { EXIT, TsuzukiError } from '../model/errors.ts';
import type { Host } from '../model/host.ts';
import type { Run } from './action.ts';
import { wholeNumber } from './options.ts';

const DEFAULT_PORT = 7429;

/** The second bundle, `src/servers.ts`. */
interface Servers {
  serveStdio(host: Host, settings: object): Promise<void>;
  serveHttp(host: Host, settings: object, options: object): Promise<string>;
}

export function addServerCommands(program: Command, run: Run): void {
  const servers = ({ packageRoot }: Host): Servers =>
    createRequire(join(packageRoot, 'dist', 'tsuzuki.js'))('./servers.cjs');
  program
    .command('mcp')
    .description('serve MCP over stdio')
    .action(
      run(({ host }, options) =>
        servers(host)
          .serveStdio(host, options)
          .then(() => ''),
      ),
    );
  program
    .command('serve')
    .description('serve the viewer and MCP on loopback')
    .option('--port <n>', '0 picks a free one', wholeNumber(0, 65_535), DEFAULT_PORT)
    .option('--public-url <url>', 'the address of your tunnel to this port, for chat apps to sign in at', publicUrl)
    .option('--share-transcripts', 'let those apps read sessions as well as memory')
    .action(
      run(async ({ host }, options) => `${await servers(host).serveHttp(host, options, options).catch(portProblem)}\n`),
    );
}

function portProblem(error: NodeJS.ErrnoException): never {
  const hint = 'Choose another with --port; 0 picks a free one.';
  throw error.syscall === 'listen' ? new TsuzukiError(EXIT.wrongCall, { message: error.message, hint }) : error;
}

function publicUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const isSafe =
    url?.protocol === 'https:' || (url?.protocol === 'http:' && ['localhost', '127.0.0.1'].includes(url.hostname));
  if (!url || !isSafe || !/^\/(?:mcp\/?)?$/.test(url.pathname))
    throw new InvalidArgumentError('Give an https:// address with no path.');
  return new URL(url.origin);
}
