import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { OUTPUT, project, SOURCES } from '../../../session/command/fields.ts';
import { CHORES } from '../../memory/index.ts';
import { doctorWords } from '../words/commands.ts';
import { diagnose } from './diagnose.ts';
import { renderDiagnosis } from './text.ts';

export default command({
  words: doctorWords,
  examples: ['tsuzuki doctor', 'tsuzuki doctor --json'],
  input: z.object({ project, ...SOURCES, ...OUTPUT }),
  run(_, context) {
    const chores = CHORES.filter(({ isOn }) => isOn(context.config)).map(({ name }) => name);
    return diagnose(context, chores);
  },
  layout: 'markdown',
  text: (diagnosis, view) => renderDiagnosis(diagnosis, view),
  onScreen: (diagnosis, view, screen) => screen.markdown(renderDiagnosis(diagnosis, view, true)),
  json: async (diagnosis) => (await import('./json.ts')).diagnosisJson(diagnosis),
});
