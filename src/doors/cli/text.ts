/** Joins `--text` to its value. The parser looks for the shared options first, and would take "-Vue" for `-V`. */
export function withTextJoined(argv: string[]): string[] {
  const at = argv.findIndex((word) => word === '--text' || word === '--');
  if (argv[at] !== '--text' || at === argv.length - 1) return argv;
  return [...argv.slice(0, at), `--text=${argv[at + 1]}`, ...withTextJoined(argv.slice(at + 2))];
}
