import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { notesIn, orReported, type Report } from '../store/store.ts';
import { rootOf, storesOf } from '../stores.ts';
import { problemWith } from '../unreadable.ts';

/** For the viewer: the projects that have a memory, with the names of their documents. `here` need not be one of them. */
export default command({
  input: z.object({}),
  run(_, context) {
    const problems: string[] = [];
    const report: Report = (path, error) => problems.push(problemWith(context, path, error));
    const stores = storesOf(context, report).map(({ project, directory }) => ({
      project,
      names: orReported(directory, () => [...notesIn(directory).keys()], report) ?? [],
    }));
    return { stores, problems, here: rootOf(context.project) };
  },
});
