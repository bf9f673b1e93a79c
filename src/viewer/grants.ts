// Which chat apps have asked to connect, and which the owner let in. It is remembered until the server stops.
import { randomBytes, randomInt } from 'node:crypto';
import {
  InvalidClientMetadataError,
  InvalidGrantError,
  TooManyRequestsError,
} from '@modelcontextprotocol/sdk/server/auth/errors.js';
import type { AuthorizationParams } from '@modelcontextprotocol/sdk/server/auth/provider.js';
import type { OAuthClientInformationFull as App, OAuthTokens } from '@modelcontextprotocol/sdk/shared/auth.js';
import type { Host } from '../model/host.ts';

const REQUEST_MS = 10 * 60_000;
const ACCESS_MS = 60 * 60_000;
const MAX_REQUESTS = 20;
const MAX_APPS = 200;

interface SignIn {
  /** Known only to the browser that asked, and later its authorisation code. */
  secret: string;
  /** Shown both there and to the owner. */
  code: string;
  app: App;
  params: AuthorizationParams;
  expires: number;
  verdict: 'waiting' | 'approved' | 'denied';
}

const token = (): string => randomBytes(32).toString('base64url');

export class Grants {
  readonly apps = new Map<string, App>();
  private requests: SignIn[] = [];
  /** For each approved app, its one pair of tokens. */
  private readonly tokens = new Map<string, { access: string; refresh: string; expires: number }>();
  private readonly host: Host;

  constructor(host: Host) {
    this.host = host;
  }

  open(): SignIn[] {
    this.requests = this.requests.filter(({ expires }) => expires > this.host.clock());
    return this.requests;
  }

  ask(app: App, params: AuthorizationParams): SignIn {
    if (this.open().length >= MAX_REQUESTS) throw new TooManyRequestsError('Too many requests await approval');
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

  decide(code: string, isApproved: boolean): void {
    const request = this.open().find((open) => open.code === code && open.verdict === 'waiting');
    if (request) request.verdict = isApproved ? 'approved' : 'denied';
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
    this.requests = this.requests.filter((open) => open !== request);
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

  connected(): App[] {
    return [...this.apps.values()].filter(({ client_id }) => this.tokens.has(client_id));
  }

  disconnect(id: string): void {
    this.tokens.delete(id);
  }

  register(asked: App): App {
    if (
      asked.redirect_uris.some((uri) => /^http:(?!\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?:\/|$))/i.test(uri))
    )
      throw new InvalidClientMetadataError('A redirect_uri must be https or loopback');
    // The router takes a secret only in the body.
    const app = { ...asked, token_endpoint_auth_method: asked.client_secret ? 'client_secret_post' : 'none' };
    const idle = [...this.apps.keys()].find((id) => !this.tokens.has(id));
    if (this.apps.size >= MAX_APPS && idle) this.apps.delete(idle);
    this.apps.set(app.client_id, app);
    return app;
  }

  private issue({ client_id }: App): OAuthTokens {
    const [access, refresh] = [token(), token()];
    this.tokens.set(client_id, { access, refresh, expires: this.host.clock() + ACCESS_MS });
    return { access_token: access, refresh_token: refresh, token_type: 'Bearer', expires_in: ACCESS_MS / 1000 };
  }
}
