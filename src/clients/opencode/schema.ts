// Which versions of OpenCode have written to a database. An upgrade adds tables, and leaves the old ones as they were.
import type { Query } from '../sqlite.ts';

const NEWEST_KNOWN_VERSION = 2;
export const SESSION_COLUMNS = ['id', 'parent_id', 'directory', 'title', 'revert', 'time_created', 'time_updated'];

/** For each table of sessions, the tables and columns that reading it needs. */
const LAYOUTS: Record<string, Record<string, string[]>> = {
  session: {
    session: SESSION_COLUMNS,
    message: ['id', 'session_id', 'time_created', 'data'],
    part: ['id', 'message_id', 'session_id', 'data'],
  },
  session_v2: {
    session_v2: [...SESSION_COLUMNS, 'version'],
    session_message: ['id', 'session_id', 'type', 'seq', 'time_created', 'data'],
  },
};

/** Each table's columns. */
export type Schema = Map<string, Set<string>>;

export function schemaOf(query: Query): Schema {
  const schema: Schema = new Map();
  // A virtual table has no page, and its columns cannot be listed without its module.
  for (const { owner, name } of query(
    `SELECT t.name AS owner, c.name FROM sqlite_master t, pragma_table_info(t.name) c
     WHERE t.type = 'table' AND t.rootpage > 0`,
  )) {
    schema.set(String(owner), (schema.get(String(owner)) ?? new Set<string>()).add(String(name)));
  }
  return schema;
}

/** Whatever shows that the database may hold sessions that we would miss. */
export function signOfUnknownFormat(schema: Schema, query: Query): string | undefined {
  const layouts = Object.entries(LAYOUTS).filter(([table]) => schema.has(table));
  const foreign = [...schema].find(
    ([table, columns]) => !Object.hasOwn(LAYOUTS, table) && holdsSessions(table, columns),
  );
  if (foreign) return `table ${foreign[0]}`;
  if (layouts.length === 0) return 'no table session or session_v2';
  for (const [table, columns] of layouts.flatMap(([, needed]) => Object.entries(needed))) {
    const missing = columns.find((column) => !schema.get(table)?.has(column));
    if (missing) return `no column ${table}.${missing}`;
  }
  return schema.has('session_v2') ? laterVersion(query) : previewMessages(schema, query);
}

function holdsSessions(table: string, columns: Set<string>): boolean {
  return /^sessions?_v\d+$/.test(table) || ['parent_id', 'directory', 'title'].every((name) => columns.has(name));
}

function laterVersion(query: Query): string | undefined {
  const versions = query('SELECT DISTINCT version FROM session_v2').map(({ version }) => String(version));
  const later = versions.find((version) => Number(/^(\d+)\.\d/.exec(version)?.[1]) > NEWEST_KNOWN_VERSION);
  return later && `version ${later}`;
}

/** 1.19.5 has the table `session_message` and keeps no conversation in it. A build that does is neither version. */
function previewMessages(schema: Schema, query: Query): string | undefined {
  if (!['type', 'session_id'].every((name) => schema.get('session_message')?.has(name))) return undefined;
  const unread = query(
    "SELECT 1 FROM session_message WHERE type = 'user' AND session_id NOT IN (SELECT session_id FROM message) LIMIT 1",
  );
  return unread.length > 0 ? 'session_message without session_v2' : undefined;
}
