import * as z from 'zod/mini';
import { command } from '../../session/command/command.ts';
import { exclude, limit, OUTPUT, SOURCES } from '../../session/command/fields.ts';
import { noSession } from '../../session/find.ts';
import { findProjects } from '../../session/projects.ts';
import { renderProjects, renderProjectTable } from './projects-text.ts';
import { projectsWords } from './projects-words.ts';

export default command({
  words: projectsWords,
  examples: ['tsuzuki projects', 'tsuzuki projects --client codex --limit 5'],
  input: z.object({ limit, exclude, ...SOURCES, ...OUTPUT }),
  mcp: { fields: { limit: true } },
  async run({ limit }, context) {
    const projects = (await findProjects(context)).slice(0, limit);
    if (projects.length === 0) throw noSession(context, undefined);
    return projects;
  },
  layout: 'markdown',
  text: renderProjects,
  onScreen: renderProjectTable,
  json: async (projects) => (await import('./json.ts')).projectsJson(projects),
});
