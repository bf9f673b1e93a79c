import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { Server } from '../../support/server.mjs';

const QUIET = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
let browser;

beforeAll(async () => {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = onPath.find(existsSync);
  browser = await chromium.launch({ args: QUIET, ...(executablePath ? { executablePath } : { channel: 'chrome' }) });
});
afterAll(() => browser?.close());

/** Serves a world, and opens the viewer's front page. `options` are Playwright's, for the browser's context. */
export async function openViewer(world, options, argv = []) {
  const { address, stop } = await Server.start(world, ...argv);
  const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const origins = new Set();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.goto(address.href);
  const follow = (name) => page.getByRole('link', { name }).first().click();
  return { page, follow, origins, address, stop };
}
