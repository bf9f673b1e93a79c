import { command } from '../../../session/command/command.ts';
import { appendWords } from '../words/commands.ts';
import write, { edit } from './write.ts';

export default command({
  ...write,
  words: appendWords,
  examples: [
    "tsuzuki memory append notes --text 'The tests need TZ=UTC.'",
    'tsuzuki memory append decisions --section Tax --file tax.md --confirmed',
  ],
  run: (given, context) => edit(context, 'append', given),
});
