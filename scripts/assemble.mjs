import { readFileSync } from 'node:fs';
import loadWabt from 'wabt';

/** A `.wat` file as a JavaScript module whose default export is the assembled bytes. */
export async function assemble(path) {
  const module = (await loadWabt()).parseWat(path, readFileSync(path, 'utf8'));
  module.validate();
  return `export default Buffer.from('${Buffer.from(module.toBinary({}).buffer).toString('base64')}', 'base64');`;
}
