// What other features use.
export { chooseTarget, matchingSessions } from './choose.ts';
export { evidenceLine, missingWords, passageLine } from './evidence-text.ts';
export { lookupWords } from './lookup-words.ts';
