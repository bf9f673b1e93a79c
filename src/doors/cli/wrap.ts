export { wrapText as wrapJapanese } from '../../core/screen/wrap.ts';
