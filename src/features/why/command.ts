import * as z from 'zod/mini';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { command } from '../../session/command/command.ts';
import { OUTPUT, operand, project, SOURCES } from '../../session/command/fields.ts';
import { answerWhy } from './answer.ts';
import { renderWhy } from './text.ts';
import type { Why } from './types.ts';
import { whyWords } from './words.ts';

export default command({
  words: whyWords,
  examples: ['tsuzuki why src/cart.js:42', 'tsuzuki why src/cart.js:10-20', 'tsuzuki why 5dffb3a'],
  input: z.object({ target: operand('path'), project, ...SOURCES, ...OUTPUT }),
  mcp: {
    description: 'The session and turn that wrote a line, file or commit, and what was asked.',
    fields: { target: 'PATH, PATH:LINE, PATH:10-20 or a commit', project: true },
  },
  quoting: 'withoutBriefings',
  async run({ target }, context): Promise<Why> {
    const words = whyWords[context.view.lang];
    const { isUnclear, ...why } = await answerWhy(context, target);
    if (why.hits.length > 0) return why;
    const problem = isUnclear && why.text !== null ? words.unclear(why.target) : words.nobody(why.target);
    const blame = why.commit && why.text !== null ? words.blamed(why.commit.id.slice(0, 12), why.commit.subject) : '';
    throw new TsuzukiError(EXIT.notFound, { ...problem, hint: [problem.hint, blame].filter(Boolean).join('\n') });
  },
  layout: 'markdown',
  text: renderWhy,
});
