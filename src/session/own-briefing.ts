// A page can be made to look like a briefing. So an output makes a chain only if it is sure to be tsuzuki's own.
import type { Call } from '../core/model/event.ts';
import { readShell, type ShellCommand } from '../core/shell/commands.ts';

const PROGRAM = /(?:^|[\\/])tsuzuki(?:\.(?:[cm]?js|cmd|ps1)|@[\w.]+)?$/i;
const MCP_TOOL = /tsuzuki.*brief$/i;
/** These print what a transcript or a file holds, which may be anything. */
const QUOTING = /^(?:show|search|recover|memory|agents|lineage|why|log|export|changes)$/;
const SILENT = /^(?:cd|pushd|popd|pwd|export|set|true|ls|date|Set-Location|)$/i;
const FILTER = /^(?:head|tail|cat|tee|jq|Out-String|Select-Object)$/i;

export function printsOwnBriefing({ name, action }: Call): boolean {
  if (action.type !== 'command') return MCP_TOOL.test(name);
  const commands = readShell(action.command).filter(({ captured }) => !captured);
  const own = commands.findIndex(isBriefing);
  return (
    own >= 0 && commands.every((command, index) => isBriefing(command) || isHarmless(command, commands[index - 1]))
  );
}

function isBriefing({ program, args, via }: ShellCommand): boolean {
  const words = args.map(({ text }) => text);
  const script = /^(?:node|bun|&)(?:\.exe)?$/i.test(program)
    ? words.find((word) => /^(?!-|node(?:\.exe)?$)/.test(word))
    : program;
  const isValue = (index: number): boolean => words[index - 1] === '--query';
  return !via && PROGRAM.test(script ?? '') && !words.some((word, index) => QUOTING.test(word) && !isValue(index));
}

function isHarmless({ program, args }: ShellCommand, before: ShellCommand | undefined): boolean {
  if (SILENT.test(program)) return true;
  if (program === 'echo') return args.every(({ text }) => /^[^$`\n]{0,80}$/.test(text));
  if (program === 'git')
    return (
      /^(?:status|branch)$/.test(args[0]?.text ?? '') || args.some(({ text }) => /^--(?:oneline|stat)$/.test(text))
    );
  // A filter that is given a file prints that instead.
  const readsFile =
    program !== 'tee' && args.slice(program === 'jq' ? 1 : 0).some(({ text }) => !/^[-+]|^\d+$/.test(text));
  return before?.next === '|' && FILTER.test(program) && !readsFile;
}
