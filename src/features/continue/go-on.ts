// Settles which work goes on, where and in which client, and starts that client.
import { allSetups, setupOf } from '../../clients/setups.ts';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { isDirectory } from '../../core/io/files.ts';
import { programPath } from '../../core/io/programs.ts';
import type { ListedSession } from '../../core/model/briefing.ts';
import type { ClientName, Session } from '../../core/model/session.ts';
import { localSpelling } from '../../core/paths.ts';
import { localTime } from '../../core/time.ts';
import { isUnderWay } from '../../core/words/labels.ts';
import type { Target } from '../../session/choose.ts';
import type { Context } from '../../session/context.ts';
import { readListing } from '../../session/glance.ts';
import { belongsTo, homeOf } from '../../session/project.ts';
import { chooseTarget } from '../search/index.ts';
import { launchOf, workDirectory } from './launch.ts';
import { limitOf } from './limit.ts';
import { pickSession } from './picker.ts';
import { startClient } from './start.ts';
import { type Terminal, terminalOf } from './terminal.ts';
import { continueWords } from './words.ts';

/** As a shell reports Ctrl+C. */
const CANCELLED = { exitCode: 130 };

interface Asked extends Target {
  in?: ClientName | undefined;
  print?: boolean | undefined;
}

interface Installed {
  name: ClientName;
  product: string;
  path: string;
}

export async function goOn(context: Context, asked: Asked): Promise<{ exitCode: number; line?: string }> {
  const { host, view } = context;
  const say = continueWords[view.lang];
  const terminal = asked.print ? undefined : terminalOf(host);
  const isPicked = !!terminal && asked.session === undefined && asked.query === undefined;
  const [session, choice] = isPicked ? [await pickSession(context, terminal)] : await chooseTarget(context, asked);
  if (!session) return CANCELLED;
  const listing = await readListing(context, session);
  const directory = directoryOf(context, session);
  if (!(await mayGoOn(context, listing, terminal, asked))) return CANCELLED;

  const installed = installedClients(context);
  const client = await clientFor(context, { session, listing, installed, terminal, isPicked }, asked);
  if (!client) return CANCELLED;
  const file = choice?.outside ? session.path : undefined;
  const { argv, line, product } = launchOf(context, session, { client, directory, file });
  if (asked.print) return { exitCode: EXIT.done, line };

  const [name, ...args] = argv;
  const program = installed.find((one) => one.name === client)?.path;
  if (!program) throw new TsuzukiError(EXIT.wrongCall, say.noClient(product, name, offerOf(context, installed)));
  context.warn(say.starting(product, session.shortId, directory));
  // The client may run for hours, and needs the stores that were being read.
  await context.client.close();
  return { exitCode: await startClient(host, program, args, directory) };
}

/** Where the session's directory is gone, the project stands in if the user named it or the session is known to be its. */
function directoryOf(context: Context, session: Session): string {
  const { host, project, settings, view } = context;
  const say = continueWords[view.lang];
  const recorded = homeOf(session);
  if (isDirectory(localSpelling(recorded))) return workDirectory(host, recorded) ?? project.directory;
  const named = settings.project !== undefined && isDirectory(project.directory) ? project.directory : undefined;
  const own = belongsTo(session, project) && isDirectory(project.directory) ? project.directory : undefined;
  const directory = named ?? workDirectory(host, recorded) ?? own;
  if (!directory) throw new TsuzukiError(EXIT.notFound, say.noDirectory(recorded, session.shortId));
  context.warn(say.otherDirectory(recorded, directory));
  return directory;
}

/** Two agents on the same work would undo each other's edits. */
async function mayGoOn(
  context: Context,
  { running, ending, shortId }: ListedSession,
  terminal: Terminal | undefined,
  { print }: Asked,
): Promise<boolean> {
  if (!running && !isUnderWay(ending)) return true;
  const say = continueWords[context.view.lang];
  const message = running ? say.running(shortId) : say.maybeRunning(shortId);
  if (!terminal && !print) throw new TsuzukiError(EXIT.wrongCall, { message, hint: say.runningHint });
  context.warn(message);
  const answers = [
    { value: false, name: say.no },
    { value: true, name: say.yes },
  ];
  return !terminal || !!(await terminal.choose({ message: say.startAnyway, keys: say.keys }, answers));
}

function installedClients({ host }: Context): Installed[] {
  return allSetups(host).flatMap(({ name, product, startWith }) => {
    const path = programPath(host, startWith('')[0]);
    return path ? { name, product, path } : [];
  });
}

interface Situation {
  session: Session;
  listing: ListedSession;
  installed: Installed[];
  terminal: Terminal | undefined;
  isPicked: boolean;
}

/** The session's own, unless another is named or chosen. Undefined if the person chose none. */
async function clientFor(
  context: Context,
  { session, listing, installed, terminal, isPicked }: Situation,
  asked: Asked,
): Promise<ClientName | undefined> {
  if (asked.in && asked.in !== session.client) return asked.in;
  const say = continueWords[context.view.lang];
  const own = installed.filter(({ name }) => name === session.client);
  const others = installed.filter(({ name }) => name !== session.client);
  const limit = await limitOf(context, session, listing.ending);
  const asks = !!terminal && !asked.in && others.length > 0 && (isPicked || !!limit || own.length === 0);
  if (limit) {
    const { product } = setupOf(session.client, context.host);
    const message = say.limit(product, limit.resetsAt === undefined ? undefined : localTime(limit.resetsAt));
    const offer = offerOf(context, others);
    if (limit.resetsAt !== undefined && !asks && !asked.in && !asked.print)
      throw new TsuzukiError(EXIT.wrongCall, { message, hint: `${offer}\n${say.despiteLimit(session.client)}` });
    context.warn(asks ? message : `${message}\n${offer}`);
  }
  if (!asks) return session.client;
  const options = (limit ? [...others, ...own] : [...own, ...others]).map(({ name, product }) => ({
    value: name,
    name: name === session.client ? say.ownClient(product, !!limit) : product,
    short: product,
  }));
  return terminal.choose({ message: say.whichClient, keys: say.keys }, options);
}

function offerOf({ view }: Context, clients: Installed[]): string {
  const say = continueWords[view.lang];
  return clients.length > 0 ? say.offer(clients.map(({ name }) => `--in ${name}`)) : say.noOtherClient;
}
