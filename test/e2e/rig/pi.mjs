import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { API } from './sandbox.mjs';

const CLI = fileURLToPath(
  new URL('../node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js', import.meta.url),
);
const LEAST_NODE = '22.19.0';

function newEnoughNode() {
  const node = process.env.PI_NODE || process.execPath;
  const version = spawnSync(node, ['-p', 'process.versions.node'], { encoding: 'utf8' }).stdout?.trim();
  if (version && version.localeCompare(LEAST_NODE, 'en', { numeric: true }) >= 0) return node;
  throw new Error(
    `pi needs Node ${LEAST_NODE} or later, and ${node} is ${version || 'missing'}. Set PI_NODE to the path of a newer one.`,
  );
}

/** Puts `pi` on a sandbox's PATH, signed in to the scripted API. */
export function installPi(box, settings = {}) {
  const folder = join(box.home, '.pi', 'agent');
  const provider = { baseUrl: API, api: 'anthropic-messages', apiKey: 'dummy-key', models: [{ id: 'scripted' }] };
  box.write(join(folder, 'models.json'), JSON.stringify({ providers: { scripted: provider } }));
  box.write(
    join(folder, 'settings.json'),
    JSON.stringify({ defaultProvider: 'scripted', defaultModel: 'scripted', ...settings }),
  );
  const bin = join(box.home, 'pi-bin');
  box.write(join(bin, 'pi'), `#!/bin/sh\nexec "${newEnoughNode()}" "${CLI}" "$@"\n`);
  chmodSync(join(bin, 'pi'), 0o755);
  Object.assign(box.env, { PATH: `${box.env.PATH}:${bin}`, PI_OFFLINE: '1', PI_TELEMETRY: '0' });
}
