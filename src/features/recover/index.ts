// What other features use.
export { isWorkLost } from './lost-work.ts';
export { everyFileWords } from './words.ts';
