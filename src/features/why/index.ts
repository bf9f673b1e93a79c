// What other features use.
export { Deeds } from './authorship/deeds.ts';
