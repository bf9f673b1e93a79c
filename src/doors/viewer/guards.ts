import { createHash, timingSafeEqual } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { getCookie, setCookie } from 'hono/cookie';
import { secureHeaders } from 'hono/secure-headers';
import { OAUTH_PATH } from './oauth.ts';
import { unsavedPage } from './pages/memory-unsaved.ts';

export interface Addresses {
  key: string;
  /** The real one, once the server listens. */
  port: number;
  publicUrl: URL | undefined;
}

/** A document of 1 MB, with every byte percent-encoded, fits. */
const MAX_BODY_BYTES = 4 * 1024 * 1024;

/** What every request passes, with or without a key. */
export function guards(addresses: Addresses): [MiddlewareHandler, MiddlewareHandler, MiddlewareHandler] {
  const self = ["'self'"];
  const headers = secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: ["'none'"],
      styleSrc: self,
      scriptSrc: self,
      connectSrc: self,
      formAction: self,
      baseUri: ["'none'"],
      frameAncestors: ["'none'"],
    },
    // With no referrer at all, a form's Origin would be "null".
    referrerPolicy: 'same-origin',
    strictTransportSecurity: false,
    // A connector's window must be able to talk to the one that opened it.
    crossOriginOpenerPolicy: false,
  });
  const ownAddress: MiddlewareHandler = async (c, next) => {
    const { port, publicUrl } = addresses;
    const local = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`));
    // The tunnel reaches MCP and its sign-in, and never the viewer.
    const own = publicUrl && (c.req.path === '/mcp' || OAUTH_PATH.test(c.req.path)) ? [...local, publicUrl] : local;
    const origin = c.req.header('origin');
    if (!own.some(({ host }) => host === c.req.header('host')?.toLowerCase())) return c.text('Foreign Host.', 403);
    if (origin !== undefined && !own.some((url) => url.origin === origin)) return c.text('Foreign Origin.', 403);
    await next();
    c.header('Cache-Control', 'no-store');
    return undefined;
  };
  return [
    headers,
    ownAddress,
    bodyLimit({ maxSize: MAX_BODY_BYTES, onError: (c) => c.text('The body is over 4 MB.', 413) }),
  ];
}

export function bearerOf(c: Context): string | undefined {
  return /^Bearer (\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
}

export function isKey({ key }: Addresses, given: string | undefined): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return given !== undefined && timingSafeEqual(digest(given), digest(key));
}

/** The printed address carries the key, and a cookie takes it from there. */
export function requireKey(addresses: Addresses): MiddlewareHandler {
  return async (c, next) => {
    // Cookies ignore ports, so two servers need two names.
    const cookie = `tsuzuki-${addresses.port}`;
    if (isKey(addresses, c.req.query('key')))
      setCookie(c, cookie, addresses.key, { httpOnly: true, sameSite: 'Strict' });
    else if (!isKey(addresses, bearerOf(c) ?? getCookie(c, cookie))) {
      const unsaved = await unsavedPage(c);
      if (unsaved) return unsaved;
      return c.text(
        'Open the address that "tsuzuki serve" printed.\n「tsuzuki serve」が表示したアドレスを開いてください。\n',
        401,
      );
    }
    return next();
  };
}
