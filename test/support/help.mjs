/** The terms that a help lists, each with its description's first line. Examples are left out. */
export function entriesIn(help) {
  const [manual] = help.split(/^(?:Examples|例):$/m);
  return [...manual.matchAll(/^ {2}(\S+(?: \S+)*)(?: {2,}(.*))?$/gm)].map(([, term, text]) => ({ term, text }));
}

/** The English help of a command, and of all below it. */
export async function helpsOf(world, path = []) {
  const help = await world.text(...path, '--help', '--lang', 'en');
  const terms = /^Usage: .*\[command\]/.test(help) ? entriesIn(help).map(({ term }) => term) : [];
  const helps = [{ path, help }];
  for (const name of terms.flatMap((term) => /^(?:tsuzuki )?(?!tsuzuki)(\w+)/.exec(term)?.[1] ?? []))
    helps.push(...(await helpsOf(world, [...path, name])));
  return helps;
}
