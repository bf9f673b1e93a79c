// Which chat apps have asked to connect, and which the owner let in. Only their registrations outlast the server.
import { randomBytes, randomInt } from 'node:crypto';
import {
  InvalidClientMetadataError,
  InvalidGrantError,
  TooManyRequestsError,
} from '@modelcontextprotocol/sdk/server/auth/errors.js';
import type { AuthorizationParams } from '@modelcontextprotocol/sdk/server/auth/provider.js';
import type { OAuthClientInformationFull as App, OAuthTokens } from '@modelcontextprotocol/sdk/shared/auth.js';
import type { Host } from '../../core/host.ts';
import { Registrations } from './registrations.ts';

const REQUEST_MS = 10 * 60_000;
const ACCESS_MS = 60 * 60_000;
const MAX_REQUESTS = 20;

interface SignIn {
  /** Known only to the browser that asked, and later its authorisation code. */
  secret: string;
  /** Shown both there and to the owner. */
  code: string;
  app: App;
  params: AuthorizationParams;
  expires: number;
  verdict: 'waiting' | 'approved' | 'denied' | 'redeemed';
}

export type Standing = 'connected' | 'finishing' | 'signedOut';

const token = (): string => randomBytes(32).toString('base64url');

export class Grants {
  readonly apps: Registrations;
  /** Whether an approved app may read sessions too. */
  readonly sharesTranscripts: boolean;
  /** What an app is given to connect to. */
  readonly address: string;
  private requests: SignIn[] = [];
  /** For each approved app, its one pair of tokens. */
  private readonly tokens = new Map<string, { access: string; refresh: string; expires: number }>();
  private readonly host: Host;

  constructor(host: Host, { publicUrl, shareTranscripts }: { publicUrl: URL; shareTranscripts: boolean }) {
    this.host = host;
    this.apps = new Registrations(host);
    this.sharesTranscripts = shareTranscripts;
    this.address = new URL('/mcp', publicUrl).href;
  }

  open(): SignIn[] {
    this.requests = this.requests.filter(({ expires }) => expires > this.host.clock());
    return this.requests;
  }

  ask(app: App, params: AuthorizationParams): SignIn {
    const waiting = this.open().filter(({ verdict }) => verdict === 'waiting');
    if (waiting.length >= MAX_REQUESTS) throw new TooManyRequestsError('Too many requests await approval');
    const request: SignIn = {
      secret: token(),
      code: String(randomInt(100_000, 1_000_000)),
      app,
      params,
      expires: this.host.clock() + REQUEST_MS,
      verdict: 'waiting',
    };
    this.requests.push(request);
    this.host.err('tsuzuki: an app asks to connect; see "Connections" in the viewer\n');
    return request;
  }

  /** Gives the request, if it is still known. The first verdict stands, so a second click changes nothing. */
  decide(code: string, isApproved: boolean): SignIn | undefined {
    const request = this.open().findLast((open) => open.code === code);
    if (request?.verdict !== 'waiting') return request;
    request.verdict = isApproved ? 'approved' : 'denied';
    if (isApproved) this.apps.markApproved(request.app, true);
    return request;
  }

  approved(app: App, secret: string): SignIn {
    const request = this.open().find(
      (open) => open.secret === secret && open.verdict === 'approved' && open.app.client_id === app.client_id,
    );
    if (!request) throw new InvalidGrantError('The code is unknown, used or not approved');
    return request;
  }

  redeem(app: App, secret: string, redirectUri: string | undefined): OAuthTokens {
    const request = this.approved(app, secret);
    request.verdict = 'redeemed';
    if (redirectUri !== undefined && redirectUri !== request.params.redirectUri)
      throw new InvalidGrantError('Another redirect_uri was authorised');
    return this.issue(app);
  }

  refresh(app: App, refreshToken: string): OAuthTokens {
    if (this.tokens.get(app.client_id)?.refresh !== refreshToken)
      throw new InvalidGrantError('The refresh token is unknown or used');
    return this.issue(app);
  }

  allows(accessToken: string | undefined): boolean {
    return [...this.tokens.values()].some(
      ({ access, expires }) => access === accessToken && expires > this.host.clock(),
    );
  }

  /** Where an app stands that the owner has approved, now or before a restart. */
  standing(id: string): Standing {
    if (this.tokens.has(id)) return 'connected';
    const isApproved = this.open().some(({ app, verdict }) => app.client_id === id && verdict === 'approved');
    return isApproved ? 'finishing' : 'signedOut';
  }

  disconnect(id: string): void {
    this.tokens.delete(id);
    // An approval that the app has not used yet would let it back in.
    for (const request of this.open())
      if (request.app.client_id === id && request.verdict === 'approved') request.verdict = 'denied';
    const app = this.apps.get(id);
    if (app) this.apps.markApproved(app, false);
  }

  register(asked: App): App {
    if (
      asked.redirect_uris.some((uri) => /^http:(?!\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?:\/|$))/i.test(uri))
    )
      throw new InvalidClientMetadataError('A redirect_uri must be https or loopback');
    // The router takes a secret only in the body.
    const app = { ...asked, token_endpoint_auth_method: asked.client_secret ? 'client_secret_post' : 'none' };
    this.apps.add(app, (id) => this.tokens.has(id) || this.open().some((open) => open.app.client_id === id));
    return app;
  }

  private issue({ client_id }: App): OAuthTokens {
    const [access, refresh] = [token(), token()];
    this.tokens.set(client_id, { access, refresh, expires: this.host.clock() + ACCESS_MS });
    return { access_token: access, refresh_token: refresh, token_type: 'Bearer', expires_in: ACCESS_MS / 1000 };
  }
}
