const HEREDOC = /<<-?\s*(['"]?)(\w{1,50})\1[^\n]{0,1000}\n[\s\S]*?(?:\n[ \t]*\2\b|$)/g;
const QUOTED = /(?<!\\)"[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^']*'/g;
/** What stands before the program that does the work. */
const WRAPPER =
  /^(?:\w+=\S*|time|env|sudo|nice|command|exec|then|do|if|!|timeout \S+|(?:npx|bunx|uvx)(?: -\S+)*|(?:uv|poetry|pipenv|pdm|hatch) run(?: --(?:with|extra|group|python|project) \S+| -\S+)*|(?:bundle|npm|pnpm|yarn) (?:exec|dlx)|python[\d.]* -m) /;

/** The simple commands of a shell line, each from its program's name on, with quoted text blanked. */
export function simpleCommands(line: string): string[] {
  const bare = /["'<]/.test(line) ? line.replace(HEREDOC, '').replace(QUOTED, '_') : line;
  const commands = [];
  for (const part of bare.split(/&&|[|;\n()]/)) {
    let command = part.trim();
    if (!command) continue;
    for (;;) {
      command = command.replace(/^[^\s=]*[\\/]/, '');
      if (!WRAPPER.test(command)) break;
      command = command.replace(WRAPPER, '').trimStart();
    }
    commands.push(command.replace(/^git(?: -[Cc] \S+)+/, 'git'));
  }
  return commands;
}
