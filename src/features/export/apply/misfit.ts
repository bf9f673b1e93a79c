export type MisfitCause =
  'differs' | 'noBase' | 'missing' | 'inTheWay' | 'forbidden' | 'filtered' | 'badName' | 'damaged';

/** Why an export's changes to a file cannot be applied to a checkout. */
export class Misfit extends Error {
  readonly path: string;
  readonly why: MisfitCause;

  constructor(path: string, why: MisfitCause) {
    super(`${path}: ${why}`);
    this.path = path;
    this.why = why;
  }
}
