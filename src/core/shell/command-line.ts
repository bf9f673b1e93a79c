// Command lines for a person to paste. Any word in them may come from a transcript.

export type Shell = 'sh' | 'powershell';

const BARE = /^[\w/-][\w./-]*$/;

/** Runs a program, and only if the shell got into `directory`. */
export function commandLine(shell: Shell, directory: string | undefined, argv: string[]): string {
  if (shell === 'sh') {
    const run = argv.map(shWord).join(' ');
    return directory ? `cd ${shWord(directory)} && ${run}` : run;
  }
  // Windows PowerShell hands a double quote on unescaped, where it would begin another argument.
  const run = argv.map((word) => powerShellWord(word.replaceAll('"', ''))).join(' ');
  return directory ? `Set-Location -LiteralPath ${powerShellWord(directory)}; if ($?) { ${run} }` : run;
}

/** A backslash goes outside the quotes too, since fish reads it as an escape inside them. */
export function shWord(text: string): string {
  return BARE.test(text) ? text : `'${text.replace(/['\\]/g, "'\\$&'")}'`;
}

/** PowerShell takes curly quotes for straight ones. */
function powerShellWord(text: string): string {
  return /^[a-z-]+$/.test(text) ? text : `'${text.replace(/['‘-‛]/g, '$&$&')}'`;
}
