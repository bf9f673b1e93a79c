const OTHER_WIDTH = /[\u3000\uff01-\uffee]+/g;
const BEYOND_ASCII = /[\x80-\uffff]/;

/** Text without its letter case, width and Unicode composition. Other likenesses, such as ① and 1, stay apart. */
export function fold(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  const narrow = text.replace(OTHER_WIDTH, (run) => run.normalize('NFKC'));
  return narrow.toLowerCase().normalize('NFC').replaceAll('ς', 'σ');
}

/** The offset in `text` of what stands at `index` of its fold. */
export function unfoldIndex(text: string, folded: string, index: number): number {
  if (text.length === folded.length) return index;
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (fold(text.slice(0, middle)).length <= index) low = middle;
    else high = middle - 1;
  }
  return low;
}
