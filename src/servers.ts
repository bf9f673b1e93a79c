// The entry of a second bundle, so that the servers' libraries cost the other commands nothing.
export { serveStdio } from './doors/mcp/stdio.ts';
export { serveHttp } from './doors/viewer/server.ts';
