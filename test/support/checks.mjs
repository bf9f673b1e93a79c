// What a briefing makes of a command and its output.
import { jsonOf } from './sessions.mjs';

/** No more than a briefing looks back over. */
const RUNS_PER_SESSION = 40;

export async function checksAfter(command, output, failed) {
  return (await jsonOf((session) => session.bash(command, output, failed))).checks;
}

/** The checks of each `{ command, output }`. They share sessions, each in a checkout of its own, so none hides another. */
export async function checksOfEach(runs) {
  const found = [];
  for (let from = 0; from < runs.length; from += RUNS_PER_SESSION) {
    const batch = runs.slice(from, from + RUNS_PER_SESSION);
    const lines = batch.map(({ command }, index) => `cd /srv/copy${index}; ${command}`);
    const { checks } = await jsonOf((session) => {
      for (const [index, line] of lines.entries()) session.bash(line, batch[index].output);
    });
    found.push(...lines.map((line) => checks.filter(({ command }) => command === line)));
  }
  return found;
}

/** The lines that are quoted of a command that failed. */
export async function excerptOf(output) {
  return (await jsonOf((session) => session.bash('./deploy', output, true))).failures[0].text;
}
