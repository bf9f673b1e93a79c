import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { API } from './sandbox.mjs';

const COPILOT = fileURLToPath(
  new URL(`../node_modules/@github/copilot-linux-${process.arch}/copilot`, import.meta.url),
);

/** Puts `copilot` on a sandbox's PATH, with the scripted API as its model. The project is trusted, as after the first start. */
export function installCopilot(box) {
  box.write(join(box.home, '.copilot', 'config.json'), JSON.stringify({ trustedFolders: [box.cwd] }));
  Object.assign(box.env, {
    PATH: `${box.env.PATH}:${dirname(COPILOT)}`,
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    COPILOT_PROVIDER_TYPE: 'anthropic',
    COPILOT_PROVIDER_BASE_URL: API,
    COPILOT_PROVIDER_API_KEY: 'dummy-key',
    COPILOT_MODEL: 'scripted',
  });
}
