// Builds a clone or a plugin, after fetching the packages that it lacks. `--offline` fetches nothing.
import { parseArgs } from 'node:util';
import { fetchPackages, hasPackages, root } from './packages.mjs';

const FETCHING = {
  en: 'finishing the installation. npm is fetching the packages that package-lock.json lists; this happens once.',
  ja: 'インストールの仕上げをしています。package-lock.json にあるパッケージを npm で取得します（今回だけです）。',
};

const { offline, lang } = parseArgs({ options: { offline: { type: 'boolean' }, lang: { type: 'string' } } }).values;

try {
  if (!hasPackages(root)) {
    if (offline) process.exit(1);
    console.error(`tsuzuki: ${FETCHING[lang]}`);
    fetchPackages(root);
  }
  await import('./build.mjs');
} catch (error) {
  console.error(`tsuzuki: ${error.message.split('\n')[0]}`);
  process.exitCode = 1;
}
