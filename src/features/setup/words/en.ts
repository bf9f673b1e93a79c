// Installation, configuration, hooks and the doctor.
import type { ConfigProblem } from '../../../core/config/types.ts';
import { counted } from '../../../core/words/counted.ts';
import type { Finding } from '../doctor/types.ts';

type Trouble = Required<Omit<Finding, 'id'>>;
type Problem = { message: string; hint: string };

const INSTALL = 'Run tsuzuki install, or install the plugin.';
const UPDATE = 'Update tsuzuki. Until then, check a briefing against what you remember, and report a wrong one.';

export const enSetup = {
  configProblem: (problem: ConfigProblem): string => {
    const { file } = problem;
    if (problem.type === 'unreadable') return `${file} is ignored: it cannot be read (${problem.reason})`;
    if (problem.type === 'syntax') return `${file} is ignored: line ${problem.line} is not JSON in UTF-8`;
    if (problem.type === 'untrusted')
      return `${file}: "${problem.key}" is ignored: only the user's own configuration may set it`;
    return `${file}: "${problem.key}" is ignored: ${problem.type === 'key' ? 'there is no such key' : 'its value is wrong'}; allowed: ${problem.allowed}`;
  },
  setup: {
    changes: { write: 'write   ', remove: 'remove  ', addHooks: 'add hooks to ', removeHooks: 'remove hooks from ' },
    backedUp: (skill: string, backup: string): string => `save    your edited ${skill} as ${backup}`,
    editsKept: (path: string): string => `keep    ${path}, which you have edited`,
    filesKept: (folder: string): string => `keep    your own files in ${folder}`,
    stillUsed: (path: string, user: string): string => `keep    ${path}, which ${user} still uses`,
    notUtf8: (path: string): Problem => ({
      message: `${path} is not UTF-8 text`,
      hint: 'Save it as UTF-8, then run this again. Nothing was changed.',
    }),
    repeatedKey: (path: string): Problem => ({
      message: `${path} has the same key twice in its hooks`,
      hint: 'Merge the two, then run this again. Nothing was changed.',
    }),
    nothing: 'Nothing to change.',
    dryRun: 'This was a dry run; nothing was changed.',
    installed: 'Installed. Start a new session and ask it to continue the previous work.',
    uninstalled: (home: string): string => `Uninstalled. Your own files in ${home} were kept.`,
    pluginInstead: 'The tsuzuki plugin is enabled, and gives Claude Code the skills and hooks already.',
    pluginStays: 'The tsuzuki plugin is still enabled. To remove it: /plugin uninstall tsuzuki@tsuzuki',
  },
  hook: {
    unfinished: "This project's last session left work unfinished: ",
    lastRequest: 'Its last request: ',
    continueHow: 'If the user asks to continue it, the continue-work skill gives the full briefing.',
    compactionTitle: 'Before the compaction',
    refsHow: 'The history-recall skill reads any ref in full.',
    clock: (time: string, gap: string | undefined, tokens: number | undefined): string =>
      `It is ${time}.${gap ? ` The last message was ${gap}.` : ''}${tokens ? ` About ${tokens} tokens of context are in use.` : ''}`,
  },
  doctor: {
    headings: { problems: 'Problems', fine: 'In order', paths: 'Paths', config: 'Settings in effect' },
    fix: 'Fix: ',
    count: (count: number): string => (count === 0 ? 'no problems.' : `${counted(count, 'problem')}.`),
    editConfig: 'Correct or remove it in that file.',
    readOnlyHome: (path: string): Trouble => ({
      message: `${path} cannot be written, so hooks leave no record.`,
      fix: 'Set TSUZUKI_HOME to a folder that you can write.',
    }),
    noData: (path: string): string =>
      `There are no sessions in ${path} yet. If Claude Code keeps its data elsewhere, set CLAUDE_CONFIG_DIR.`,
    notChosen: (client: string): string => `${client}: not set up. To add it, run tsuzuki install --client ${client}.`,
    folderFound: (computed: string, actual: string): string =>
      computed === actual
        ? `This project's folder is ${computed}, and it has sessions.`
        : `This project's folder is computed as ${computed}; its latest session is in ${actual}.`,
    folderNew: (computed: string): string =>
      `This project's folder ${computed} has no session yet. If you have worked here before, look for it with tsuzuki projects.`,
    folderMoved: (computed: string, exists: boolean, elsewhere: string): Trouble => ({
      message: `This project's folder ${computed} ${exists ? 'has no earlier session of it' : 'does not exist'}.`,
      fix: `There are sessions of ${elsewhere}. If the project was moved, pass that as --project.`,
    }),
    formatKnown: (count: number): string =>
      `Record types and client versions are all known (recent transcripts: ${count}).`,
    unknownTypes: (types: string[]): Trouble => ({
      message: `Recent transcripts have unknown record types, which are passed over: ${types.join(', ')}.`,
      fix: UPDATE,
    }),
    doubtfulShapes: (shapes: string[]): string =>
      `Recent sessions have messages that a program may have sent. They are kept as the user's, with a mark. Their shapes: ${shapes.join(', ')}.`,
    unknownVersions: (versions: string[], known: string): Trouble => ({
      message: `Claude Code ${versions.join(', ')} is newer than the last version tried, ${known}.`,
      fix: UPDATE,
    }),
    brokenSettings: (path: string): Trouble => ({
      message: `${path} is not valid settings JSON.`,
      fix: 'Correct it; Claude Code does not load hooks from it either.',
    }),
    skillsByPlugin: (client: string): string => `${client}: the plugin provides the skills.`,
    skillsIn: (folder: string): string => `The skills are installed in ${folder}.`,
    skillsMissing: (names: string[], folder: string): Trouble => ({
      message: `Skills not installed in ${folder}: ${names.join(', ')}.`,
      fix: INSTALL,
    }),
    storeFound: (client: string, path: string, count: number): string => `${client}: sessions in ${path}: ${count}.`,
    storeUnreadable: (client: string, why: string): Trouble => ({
      message: `${client}: ${why}`,
      fix: 'Check that the client itself opens its sessions, then update tsuzuki.',
    }),
    hooksDisabled: (path: string): Trouble => ({
      message: `disableAllHooks is set in ${path}.`,
      fix: 'Remove it, and restart Claude Code.',
    }),
    hookMissing: (event: string): Trouble => ({ message: `${event} hook: not registered.`, fix: INSTALL }),
    hookTwice: (event: string): Trouble => ({
      message: `${event} hook: registered more than once.`,
      fix: 'Run tsuzuki install, which leaves one.',
    }),
    hookNeverRan: (event: string): Trouble => ({
      message: `${event} hook: installed but never ran, though a session has begun since.`,
      fix: 'Restart Claude Code. If that does not help, check that node is on its PATH.',
    }),
    hookFailed: (event: string, time: string, message: string): Trouble => ({
      message: `${event} hook: failed at ${time}: ${message}`,
      fix: 'Mend that cause. The next run that succeeds clears this.',
    }),
    hookNotYet: (event: string): string => `${event} hook: registered; it has had no occasion to run yet.`,
    hookRan: (event: string, time: string, failure: string | undefined): string =>
      `${event} hook: last ran at ${time}.${failure ? ` It last failed at ${failure}` : ''}`,
    cleanup: (days: number, desktopDays: number | undefined): string =>
      `Claude Code deletes transcripts after ${counted(days, 'day')} (cleanupPeriodDays). ${
        desktopDays
          ? `The desktop app's sessions are deleted after ${counted(desktopDays, 'day')} (desktopSessionCleanupPeriodDays).`
          : "From version 2.1.248, it spares the desktop app's sessions."
      }`,
    cleanupMistyped: {
      message: "cleanupPeriodDays in Claude Code's settings.json is not a number.",
      fix: 'Write the days without quotes, such as 90.',
    },
    keepLonger: "Raise it in Claude Code's settings.json.",
  },
};
