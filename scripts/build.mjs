// Bundles src/ into dist/. Each file is renamed into place, so two builds may run at once.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');

function publish(name, content) {
  const draft = join(dist, `${name}.${process.pid}.tmp`);
  writeFileSync(draft, content);
  renameSync(draft, join(dist, name));
}

function licences(inputs) {
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  return [...packages].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
    const file = readdirSync(join(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
    return `# ${name}\n\n${file ? readFileSync(join(root, folder, file), 'utf8') : license}\n`;
  });
}

// CommonJS, because Node 20 starts it several milliseconds sooner than a module.
const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: ['src/main.ts'],
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  minify: !process.argv.includes('--readable'),
  legalComments: 'none',
  metafile: true,
  write: false,
});

mkdirSync(dist, { recursive: true });
publish('licenses.txt', licences(Object.keys(metafile.inputs)).join('\n'));
publish('tsuzuki.cjs', outputFiles[0].contents);
