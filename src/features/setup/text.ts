import { IS_WINDOWS } from '../../core/paths.ts';
import type { View } from '../../core/words/view.ts';
import type { SetupReport, SetupStep } from './types.ts';
import { reportWords } from './words/reports.ts';

type Words = (typeof reportWords)['en']['setup'];

export function renderSetup(report: SetupReport, view: View): string {
  const say = reportWords[view.lang].setup;
  const approvals = report.steps.flatMap((step) =>
    step.action === 'addHooks' && step.approval ? [say.approval[step.approval](step.product)] : [],
  );
  const { advice, asksLater, dryRun, hasChanges } = report;
  const lines = [
    !hasChanges && say.nothing,
    closing(report, say),
    ...approvals,
    asksLater && !dryRun && say.permission.later(asksLater),
    advice &&
      ('other' in advice
        ? `${say.otherCommand(advice.other)}\n  npm uninstall --global tsuzuki`
        : `${say.addToPath(IS_WINDOWS)}\n  ${advice.addToPath}`),
  ];
  return `${renderSteps(report.steps, view)}${hasChanges ? '\n' : ''}${lines.filter(Boolean).join('\n')}\n`;
}

export function renderSteps(steps: SetupStep[], view: View): string {
  return steps.map((step) => `${stepLine(step, reportWords[view.lang].setup)}\n`).join('');
}

function stepLine(step: SetupStep, say: Words): string {
  switch (step.action) {
    case 'addHooks':
      return `${say.changes.addHooks}${step.path} (${step.events.join(', ')})`;
    case 'allow':
    case 'disallow':
      return say.rules[step.action](step.rules.join(', '), step.path);
    case 'backUp':
      return say.backedUp(step.path, step.copy);
    case 'keepUsed':
      return say.stillUsed(step.path, step.user);
    case 'keepEdited':
      return say.editsKept(step.path);
    case 'keepAdditions':
      return say.filesKept(step.path);
    default:
      return say.changes[step.action] + step.path;
  }
}

function closing({ command, dryRun, hasPlugin, home }: SetupReport, say: Words): string {
  if (dryRun) return say.dryRun;
  if (command === 'install') return hasPlugin ? say.pluginInstead : say.installed;
  return hasPlugin ? say.pluginStays : say.uninstalled(home);
}
