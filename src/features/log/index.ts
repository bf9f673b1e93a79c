// What other features use.
export { History } from './history.ts';
