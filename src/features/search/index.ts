// What other features use.
export { chooseTarget, matchingSessions } from './choose.ts';
export { evidenceLine, missingWords, passageLine, timeLine } from './evidence-text.ts';
export { lookupWords } from './lookup-words.ts';
