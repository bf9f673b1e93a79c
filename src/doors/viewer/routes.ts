import { type Context, Hono } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import type { Language } from '../../core/words/language.ts';
import { worded } from '../../features/memory/refusals.ts';
import { requireId, requireKnownProject, type Serve } from '../mcp/requests.ts';
import { SCRIPT, STYLE } from './assets.ts';
import type { Grants } from './grants.ts';
import { layout, type Page, type Scene } from './layout.ts';
import { connectionsPage, decideConnection } from './pages/connections.ts';
import { submitDismissal } from './pages/dismiss.ts';
import { logPage } from './pages/log.ts';
import { memoryPage } from './pages/memory.ts';
import { documentPage, submitConfirm, submitDelete } from './pages/memory-document.ts';
import { editPage, submitEdit } from './pages/memory-editor.ts';
import { historyPage, submitRestore } from './pages/memory-history.ts';
import { errorPage, hasTranscripts, noSessionsPage, noSuchPage, withSessionsNote } from './pages/problems.ts';
import { searchPage } from './pages/search.ts';
import { sessionPage } from './pages/session/page.ts';
import { recordPage } from './pages/session/record.ts';
import { sessionStamp } from './pages/session/stamp.ts';
import { sessionsPage } from './pages/sessions.ts';
import { usagePage } from './pages/usage.ts';
import { wordsFor } from './words/general.ts';

interface Options {
  /** The project that the server was started in. */
  project: string | undefined;
  lang: Language | undefined;
  grants: Grants | undefined;
}

/** A page to show, or an address to go on to. */
type Draw = (scene: Scene, form: Record<string, string | undefined>) => Promise<Page | string> | Page | string;

const MAX_PAGE = 100_000;
/** These show nothing but sessions. */
const OVERVIEWS = ['/', '/sessions', '/usage'];
/** These work on memory alone. */
const WITH_MEMORY = ['/search', '/memory'];

export function pageRoutes(serve: Serve, { project, lang, grants }: Options): Hono {
  const route =
    (draw: Draw) =>
    async (c: Context): Promise<Response> => {
      const query = c.req.query();
      const words = wordsFor(query.lang ?? getCookie(c, 'tsuzuki-lang') ?? lang ?? c.req.header('accept-language'));
      if (query.lang) setCookie(c, 'tsuzuki-lang', words.lang, { sameSite: 'Strict', maxAge: 365 * 86_400 });
      const form = c.req.method === 'POST' ? Object.fromEntries(new URLSearchParams(await c.req.text())) : {};
      return serve({ project: query.project || undefined, all: !query.project, lang: words.lang }, async (context) => {
        const scene = { context, words, query, path: c.req.path, hasConnections: grants !== undefined };
        const drawn = async (): Promise<Page | string> => {
          if (OVERVIEWS.includes(scene.path) && !hasTranscripts(context)) return noSessionsPage(scene);
          if (query.project) await requireKnownProject(context, project, true);
          requireId(context, query.id);
          requireId(context, query.ref);
          const page = await draw(scene, form);
          return typeof page !== 'string' && WITH_MEMORY.includes(scene.path) ? withSessionsNote(page, scene) : page;
        };
        const page = await drawn().catch((error: unknown) => errorPage(scene, worded(context, error)));
        return typeof page === 'string' ? c.redirect(page, 303) : c.html(layout(page, scene), page.status ?? 200);
      });
    };
  const pageOf = ({ query }: Scene): number | undefined =>
    /^[1-9]\d*$/.test(query.page ?? '') ? Math.min(Number(query.page), MAX_PAGE) : undefined;
  const ofProject = (draw: Draw): ReturnType<typeof route> =>
    route((scene, form) => (scene.query.project ? draw(scene, form) : '/memory'));

  const app = new Hono();
  app.get('/style.css', (c) => c.body(STYLE, 200, { 'Content-Type': 'text/css; charset=utf-8' }));
  app.get('/browser.js', (c) => c.body(SCRIPT, 200, { 'Content-Type': 'text/javascript; charset=utf-8' }));
  app.get('/', route(logPage));
  app.on('POST', ['/', '/sessions'], route(submitDismissal));
  app.get(
    '/sessions',
    route((scene) => sessionsPage(scene, pageOf(scene))),
  );
  app.get(
    '/session',
    route((scene) => sessionPage(scene, scene.query.id ?? '', pageOf(scene))),
  );
  app.get('/session/stamp', async (c) => c.text(await sessionStamp(serve, c.req.query('id') ?? '')));
  app.get(
    '/record',
    route((scene) => recordPage(scene, scene.query.ref ?? '', pageOf(scene))),
  );
  app.get(
    '/search',
    route((scene) => searchPage(scene, pageOf(scene))),
  );
  app.get('/usage', route(usagePage));
  app.get(
    '/memory',
    route((scene) => memoryPage(scene, pageOf(scene))),
  );
  app.get('/memory/document', ofProject(documentPage));
  app.get('/memory/edit', ofProject(editPage));
  app.post('/memory/edit', ofProject(submitEdit));
  app.post('/memory/confirm', ofProject(submitConfirm));
  app.post('/memory/delete', ofProject(submitDelete));
  app.get('/memory/history', ofProject(historyPage));
  app.post('/memory/restore', ofProject(submitRestore));
  if (grants) {
    app.get(
      '/connections',
      route((scene) => connectionsPage(scene, grants)),
    );
    app.post(
      '/connections',
      route((_, form) => decideConnection(grants, form)),
    );
  }
  app.all('*', route(noSuchPage));
  return app;
}
