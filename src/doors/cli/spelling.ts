// What people type, in the form that the parser takes.

/** Joins `--text` to its value. The parser looks for the shared options first, and would take "-Vue" for `-V`. */
export function withTextJoined(argv: string[]): string[] {
  const at = argv.findIndex((word) => word === '--text' || word === '--');
  if (argv[at] !== '--text' || at === argv.length - 1) return argv;
  return [...argv.slice(0, at), `--text=${argv[at + 1]}`, ...withTextJoined(argv.slice(at + 2))];
}

/** No command's name looks like this: hex digits with a figure among them, or an id of OpenCode's. */
const SESSION_ID = /^(?:(?=\D*\d)[\da-f][\da-f-]{3,}|ses_\w+)$/i;

/** `tsuzuki list`, `tsuzuki help search` and `tsuzuki 7c6c3177`, as the options that they stand for. */
export function withOptionsSpelt(argv: string[]): string[] {
  const [first = '', ...rest] = argv;
  if (first === 'list') return ['--list', ...rest];
  if (first === 'help') return [...withOptionsSpelt(rest), '--help'];
  return SESSION_ID.test(first) ? ['--session', ...argv] : argv;
}
