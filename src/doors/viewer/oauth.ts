// Sign-in for chat apps' connectors. The library speaks the protocol, and `Grants` decides.
import { mcpAuthRouter } from '@hono/mcp/auth';
import { InvalidGrantError, InvalidTargetError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import type { OAuthServerProvider } from '@modelcontextprotocol/sdk/server/auth/provider.js';
import type { OAuthClientInformationFull as App } from '@modelcontextprotocol/sdk/shared/auth.js';
import { type Context, Hono } from 'hono';
import { parseJson } from '../../core/io/files.ts';
import { STYLE } from './assets.ts';
import type { Grants } from './grants.ts';
import { expiredPage, waitingPage } from './pages/sign-in.ts';
import { wordsFor } from './words/general.ts';

export const OAUTH_PATH = /^\/(?:\.well-known\/.*|authorize(?:\/wait|\/style\.css)?|token|register)$/;

export function oauthRoutes(grants: Grants, publicUrl: URL): Hono {
  const provider: OAuthServerProvider = {
    clientsStore: { getClient: (id) => grants.apps.get(id), registerClient: (app) => grants.register(app as App) },
    // The router passes Hono's context where the SDK's type has Express's response.
    async authorize(app, params, response) {
      if (params.resource && params.resource.origin !== publicUrl.origin)
        throw new InvalidTargetError('That is another server');
      const c = response as unknown as Context;
      c.res = c.redirect(`/authorize/wait?request=${grants.ask(app, params).secret}`);
    },
    challengeForAuthorizationCode: async (app, code) => grants.approved(app, code).params.codeChallenge,
    exchangeAuthorizationCode: async (app, code, _, redirectUri) => grants.redeem(app, code, redirectUri),
    exchangeRefreshToken: async (app, refreshToken) => grants.refresh(app, refreshToken),
    async verifyAccessToken(accessToken) {
      if (!grants.allows(accessToken)) throw new InvalidGrantError('The token is unknown or has expired');
      return { token: accessToken, clientId: '', scopes: [] };
    },
  };
  // The owner approves in the viewer, so the key is never typed into a public page.
  const waiting = new Hono().get('/authorize/wait', (c) => {
    const { lang } = wordsFor(c.req.header('accept-language'));
    const request = grants.open().find(({ secret }) => secret === c.req.query('request'));
    if (!request || request.verdict === 'redeemed') return c.html(expiredPage(lang), 404);
    const { verdict, secret, code, app, params } = request;
    if (verdict === 'waiting') return c.html(waitingPage(lang, { code, app, grants }));
    const back = new URL(params.redirectUri);
    if (verdict === 'approved') back.searchParams.set('code', secret);
    else back.searchParams.set('error', 'access_denied');
    if (params.state) back.searchParams.set('state', params.state);
    return c.redirect(back.href);
  });
  waiting.get('/authorize/style.css', (c) => c.body(STYLE, 200, { 'Content-Type': 'text/css; charset=utf-8' }));
  // Every caller comes through the one tunnel, and a header that names another address is only its own word.
  const shared = (limit: number): { rateLimit: object } => ({
    rateLimit: { limit, keyGenerator: () => '', skip: () => false },
  });
  const router = mcpAuthRouter({
    provider,
    issuerUrl: publicUrl,
    resourceServerUrl: new URL('/mcp', publicUrl),
    resourceName: 'tsuzuki',
    authorizationOptions: shared(100),
    tokenOptions: shared(200),
    clientRegistrationOptions: { ...shared(60), clientSecretExpirySeconds: 0 },
  });
  // The router would answer JSON that does not parse with 500, as if the fault were ours.
  waiting.post('*', async (c, next) => {
    const isForm = c.req.path === '/token' && c.req.header('content-type') !== 'application/json';
    if (isForm || parseJson(await c.req.raw.clone().text()) !== undefined) return next();
    return c.json({ error: 'invalid_request', error_description: 'The body is not JSON' }, 400);
  });
  return waiting.all('*', (c) => {
    // There are no scopes here, and the router would refuse any that an app asks for.
    const url = new URL(c.req.url);
    if (!url.searchParams.has('scope')) return router.fetch(c.req.raw);
    url.searchParams.delete('scope');
    return router.fetch(new Request(url, { headers: c.req.raw.headers }));
  });
}
