import { entry, withinBudget } from '../../../core/text/budget.ts';
import { bullet, code, heading, paragraph, words } from '../../../core/text/markdown.ts';
import type { View } from '../../../core/words/view.ts';
import { reportWords } from '../words/reports.ts';
import type { Diagnosis } from './types.ts';

/** For a person, a fix that several problems in a row share is said once, and each setting has a line. */
export function renderDiagnosis(
  { version, paths, config, findings }: Diagnosis,
  { say, lang, budget }: View,
  isForPerson = false,
): string {
  const problems = findings.filter(({ fix }) => fix);
  const { headings } = reportWords[lang].doctor;
  const sections = [
    {
      heading: heading(2, headings.problems),
      entries: problems.map(({ message, fix = '' }, index) => {
        const saysFix = !isForPerson || problems[index + 1]?.fix !== fix;
        return entry(0, () =>
          bullet(words(message, 700), saysFix && bullet([reportWords[lang].doctor.fix, words(fix)])),
        );
      }),
    },
    {
      heading: heading(2, headings.fine),
      entries: findings.filter(({ fix }) => !fix).map(({ message }) => entry(1, () => bullet(words(message, 700)))),
    },
    {
      heading: heading(2, headings.paths),
      entries: Object.entries(paths).map(([name, path]) => entry(2, () => bullet([name, ': ', code(path)]))),
    },
    {
      heading: heading(2, headings.config),
      entries: isForPerson
        ? Object.entries(config).map(([key, value]) => entry(3, () => bullet([key, ': ', code(JSON.stringify(value))])))
        : [entry(3, () => paragraph(code(JSON.stringify(config))))],
    },
  ];
  return withinBudget(sections, budget, {
    more: say.more,
    footer: () =>
      paragraph(`tsuzuki ${version}, Node ${process.versions.node}: `, reportWords[lang].doctor.count(problems.length)),
  });
}
