import { execFileSync } from 'node:child_process';

/** Some tests start the launcher, which must run today's source. */
export default function build() {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
}
