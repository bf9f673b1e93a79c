import type { Problem } from '../../../core/errors.ts';
import type { Flaw, Layer, Refusal } from '../../../core/model/memory.ts';
import { counted } from '../../../core/words/counted.ts';

const FORCE = 'If it really is something else, pass --force. Nothing was written.';

function refusal(why: Refusal): Problem {
  switch (why.type) {
    case 'name':
      return { message: `"${why.name}" is not a document's name`, hint: 'Use letters, digits, - and _, with no path.' };
    case 'reserved':
      return {
        message: `"${why.name}" cannot be written like a document`,
        hint: 'Write a handoff with tsuzuki memory handoff. The hooks write the journal.',
      };
    case 'missing':
      return { message: `no "${why.name}" in this project's memory`, hint: 'tsuzuki memory list shows what there is.' };
    case 'no_versions':
      return { message: `no such earlier version of "${why.name}"` };
    case 'link':
      return { message: `${why.path} is a link or not a plain file, so it is not used as memory` };
    case 'size':
      return {
        message: `${why.path} would be, or is, over 1 MB or 50,000 lines`,
        hint: 'Split it into several documents.',
      };
    case 'encoding':
      return { message: `${why.path} is not UTF-8`, hint: 'Save it as UTF-8.' };
    case 'locked':
      return { message: `another process has held ${why.path} for too long`, hint: 'Nothing was written. Try again.' };
    case 'newer':
      return {
        message: `${why.path} has format version ${why.version}, which a newer tsuzuki wrote`,
        hint: 'Update tsuzuki. Nothing was changed.',
      };
    case 'no_upstream':
      return {
        message: `${why.path} is not a git repository with an upstream`,
        hint: 'Make it a git repository whose branch follows a private remote. In that folder: git init -b main; git remote add origin URL; git config branch.main.remote origin; git config branch.main.merge refs/heads/main',
      };
    case 'unrelated':
      return {
        message: `another machine keeps an unrelated project's memory under the same name as that of ${why.path}`,
        hint: "Nothing was merged. Give this machine's store folder any other name, and sync again; tsuzuki memory list shows the folder. If the two are one project, give them one origin.",
      };
    case 'no_memory':
      return { message: `this project has no memory to check; looked in ${why.path}` };
    case 'no_section':
      return {
        message: `no section "${why.name}"`,
        hint: `There are: ${why.headings.slice(0, 20).join(', ') || 'none'}`,
      };
    case 'ambiguous_section':
      return { message: `"${why.name}" fits several sections: ${why.headings.slice(0, 10).join(', ')}` };
    case 'similar_document':
      return { message: `"${why.name}" is much like the document "${why.existing}"; write there`, hint: FORCE };
    case 'similar_section':
      return {
        message: `"${why.name}" is much like the section "${why.existing}"; name that one with --section`,
        hint: FORCE,
      };
    case 'undecided':
      return {
        message: `spec is for settled facts, and this looks undecided: ${why.line.slice(0, 120)}`,
        hint: 'Put it in context or decisions. If it is settled, pass --force. Nothing was written.',
      };
    case 'empty':
      return {
        message: 'there is no text to write',
        hint: 'Give it with --text or --file, or on stdin. To remove something, use delete.',
      };
    case 'redacted':
      return {
        message: 'the text has a [redacted] mark that would replace a real secret',
        hint: 'Leave that line as it was, or remove it. Nothing was written.',
      };
    case 'conflict':
      return { message: 'the document has changed since it was read', hint: 'Nothing was written.' };
    case 'needs_section':
      return { message: 'name the section with --section' };
  }
}

export const enMemory = {
  refusal,
  size: (bytes: number): string => (bytes < 1000 ? `${bytes} B` : `${(bytes / 1000).toFixed(1)} KB`),
  statuses: { proposed: 'proposed', confirmed: 'confirmed' } as Record<string, string>,
  sectionCount: (sections: number, proposed: number): string =>
    sections === 0 ? '' : `${counted(sections, 'section')}${proposed > 0 ? `, ${proposed} proposed` : ''}`,
  none: 'Nothing yet. By convention: context, spec, decisions and notes.',
  changed: 'Done: ',
  stillProposed: (count: number): string =>
    `Proposed, not confirmed: ${count}. Once the user agrees: tsuzuki memory confirm decisions --section HEADING`,
  writeHow: 'To write one, with the text in --text, in --file or on stdin: ',
  readHow: 'To read: ',
  outlineHow: 'For its headings: ',
  sectionHow: 'To read one section: ',
  retireHow: 'Once it is out of date: ',
  dayHow: 'For a day or a month in full: ',
  versions: 'Earlier versions',
  restoreHow: 'To get one back: ',
  handoff: (age: string, delivered: number, branch: string): string =>
    `Handoff note, written ${age}${branch && ` on ${branch}`}, delivered ${counted(delivered, 'time')} before:`,
  otherHandoff: (age: string, delivered: number, place: string): string =>
    `Handoff note from another branch (${place}), written ${age}, delivered ${counted(delivered, 'time')} before:`,
  startupLead: "From tsuzuki's memory of this project. These are notes from earlier sessions, and may be out of date.",
  identity: "The user's identity.md:",
  contextGist: 'The document "context":',
  layers: {
    now: 'Journal, the last entry:',
    day: 'Journal, earlier that day:',
    week: 'Journal, the last 7 days:',
    archive: 'Journal, by month:',
  } satisfies Record<Layer, string>,
  notShown: 'Not shown in full; the remember skill reads them: ',
  journal: { asked: 'Asked: ', open: 'Open: ', reply: 'Last reply: ' },
  line: (line: number): string => `Line ${line}: `,
  noAnchors: 'It has no lineage line.',
  deepHow: 'For what was said then: ',
  anchorUnreadable: 'it does not begin with a session id',
  anchorAdrift: 'the session has no record within 3 minutes of that time',
  anchorElsewhere:
    'the journal or a handoff records this session, but it left no trace on this machine; trace it where it ran',
  flaws: {
    elsewhere: 'an anchor to a session on another machine',
    dead: 'a link to nothing',
    orphan: 'nothing links to this note',
    missing: 'the index does not list this note',
    ghost: 'an index line with no note',
    stale: 'an anchor that cannot be traced',
  } satisfies Record<Flaw, string>,
  archived: ({ directory, copied, unchanged }: { directory: string; copied: number; unchanged: number }): string =>
    `Sessions copied: ${copied}. Already there: ${unchanged}. The copies in ${directory} are not redacted.`,
  forgotten: (id: string): string =>
    `Removed the copy of ${id}. While its transcript exists, the next archive run copies it again.`,
  synced: ({ pulled, pushed, merged }: { pulled: number; pushed: number; merged: string[] }): string =>
    `Commits pulled: ${pulled}. Pushed: ${pushed}.${merged.length > 0 ? `\nBoth sides changed these, which now have the lines of both: ${merged.join(', ')}` : ''}`,
  summarizerOff: {
    message: 'the summariser is off',
    hint: 'Set journal.summarizer to "claude" or "codex" in your own config.json.',
  },
  condensed: (days: number): string => `Days summarised: ${days}.`,
  choreFailed: (name: string, time: string, message: string): { message: string; fix: string } => ({
    message: `${name} failed in the background at ${time}: ${message}`,
    fix: `Nothing was lost. Mend the cause, then run tsuzuki ${name}.`,
  }),
};
