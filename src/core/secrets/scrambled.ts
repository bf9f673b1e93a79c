// Tells random characters from words and names, also where they have no digit.

/** For each letter from a to z, those that often follow it in English words and in the names of programs. */
const FOLLOWERS = (
  'bcdfgiklmnprstuvwxy aeijlorsuy acehiklorstuy abdeilmorsuy abcdefgilmnopqrstvwxy aefilortuy aeghilnorsu aeiortu ' +
  'abcdefglmnoprstvxz aeosuw aeins adeilostuy abeilmopsuy acdefgiknostuvy abcdfgiklmnoprstuvwx aehiloprstuw lu ' +
  'acdegiklmnorstuvy acehiklopqstuwy acehiloprstuy abcdefgilmnprst aeio adehinort aceipt elmnops aeio'
).split(' ');
const LEAST_CHARS = 10;
/** Names have about one odd pair in ten, and random text more than one in two. */
const ODD_SHARE = 0.25;
/** A variable, a template, a pattern, a mask, an address, or words in one case with signs between them. */
const WRITTEN =
  /^\$\w+$|\$[A-Z]+_[A-Z]{2}|[aA]-[zZ]|0-9|\$[{(]\w|\{\{|^%\w+%$|^<.*>$|xxx|XXX|\*\*\*|\.\.\.|:\/\/|\\|[^!-~]|^[a-z\d]*(?:[_./:-]+[a-z\d]+)+\/?$|^[A-Z\d]*(?:_[A-Z\d]+)+$/;

/** Only beside a secret's name does this say enough: abbreviations and other languages have odd pairs too. */
export function isScrambled(text: string): boolean {
  if (text.length < LEAST_CHARS || !/[A-Za-z]/.test(text) || WRITTEN.test(text)) return false;
  let odd = 0;
  for (let index = 1; index < text.length; index++) if (isOddPair(text, index)) odd++;
  return odd >= (text.length - 1) * ODD_SHARE;
}

/** Whether the character at `index` would seldom follow the one before it in a name. */
function isOddPair(text: string, index: number): boolean {
  const pair = text.slice(index - 1, index + 1);
  if (/^[a-z\d][A-Z]/.test(pair))
    return !/^[A-Z](?:[a-z]{2}|[A-Z]{2}|[dfnosy](?![a-z]))/.test(text.slice(index, index + 3));
  if (/^[A-Z][a-z]/.test(pair) && /[A-Z]/.test(text.charAt(index - 2))) return true;
  if (!/^[A-Za-z]{2}/.test(pair)) return /^\d[a-z]|^.[!@#$%^&*]|^[!@#$%^*)]\w/.test(pair);
  const letters = pair.toLowerCase();
  return !FOLLOWERS[letters.charCodeAt(0) - 'a'.charCodeAt(0)]?.includes(letters.charAt(1));
}
