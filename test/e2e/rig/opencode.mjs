import { fileURLToPath } from 'node:url';
import { API } from './sandbox.mjs';

const binaryOf = (name) => fileURLToPath(new URL(`../node_modules/${name}/bin/opencode`, import.meta.url));

// Both versions name their command `opencode`, so each is run from its platform package.
export const OPENCODE_1 = binaryOf(`opencode-linux-${process.arch}`);
export const OPENCODE_2 = binaryOf(`@opencode/cli-linux-${process.arch}`);

export const OPENCODE_ENV = { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1' };

/** In version 1's form, which version 2 reads too. */
export const OPENCODE_CONFIG = JSON.stringify({
  provider: { anthropic: { options: { baseURL: `${API}/v1`, apiKey: 'dummy-key' }, models: { scripted: {} } } },
  model: 'anthropic/scripted',
});
