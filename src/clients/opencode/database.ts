// From 1.2, one SQLite database. It also holds credentials, so only the tables of sessions and messages are ever queried.
import { parseJson } from '../../core/io/files.ts';
import { isObject } from '../../core/io/json-lines.ts';
import { anything, listOf, reader } from '../fields.ts';
import { type Query, type Row, readOnlyDatabase } from '../sqlite.ts';
import { type Schema, SESSION_COLUMNS, schemaOf, signOfUnknownFormat } from './schema.ts';
import { type Info, type Message, readRevert, type Store } from './store.ts';
import { UnknownFormat } from './unknown-format.ts';

const INFO_COLUMNS = SESSION_COLUMNS.join(', ');

const readContent = reader({ content: anything });

/** After an upgrade it gives a session twice, once from each version's tables. */
export function databaseStore(path: string, packageRoot: string): Store {
  const { query, close } = readOnlyDatabase(path, packageRoot);
  let schema: Schema = new Map();
  return {
    path,
    sessions() {
      schema = schemaOf(query);
      const sign = signOfUnknownFormat(schema, query);
      if (sign) throw new UnknownFormat(path, sign);
      // A tie goes to the later one. A copy that the upgrade made and nobody has used since has only lost things:
      // its undo, the outputs that were cleared, and the places that refs name.
      return [
        ...(schema.has('session_v2') ? version2Sessions(query, schema) : []),
        ...(schema.has('session') ? query(`SELECT ${INFO_COLUMNS} FROM session`).map(infoOf) : []),
      ];
    },
    messages: ({ id, format }) => (format === 2 ? version2Messages(query, schema, id) : version1Messages(query, id)),
    close,
  };
}

function infoOf(row: Row): Info {
  return {
    id: String(row.id),
    parent: row.parent_id ? String(row.parent_id) : undefined,
    directory: String(row.directory),
    title: row.title ? String(row.title) : undefined,
    created: Number(row.time_created),
    updated: Number(row.time_updated),
    undoneFrom: readRevert(parseJson(String(row.revert))).messageID,
  };
}

function version1Messages(query: Query, session: string): Message[] {
  const parts = partsByMessage(query('SELECT message_id, data FROM part WHERE session_id = ? ORDER BY id', session));
  return query('SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id', session).map(
    ({ id, data }) => ({ id: String(id), info: parseJson(String(data)), parts: parts.get(id) ?? [] }),
  );
}

function version2Sessions(query: Query, schema: Schema): Info[] {
  // 2.2.5 does not touch the session's row for every message.
  const rows = query(
    `SELECT ${INFO_COLUMNS}, ${schema.get('session_v2')?.has('path') ? 'path' : 'NULL'} AS subpath,
     (SELECT max(time_created) FROM session_message WHERE session_id = session_v2.id) AS last_message FROM session_v2`,
  );
  return rows.map((row) => ({
    ...infoOf(row),
    format: 2,
    subpath: row.subpath ? String(row.subpath) : undefined,
    updated: Math.max(Number(row.time_updated), Number(row.last_message)),
  }));
}

function version2Messages(query: Query, schema: Schema, session: string): Message[] {
  const optional = (table: string, columns: string, order: string): Row[] =>
    schema.has(table) ? query(`SELECT ${columns} FROM ${table} WHERE session_id = ? ORDER BY ${order}`, session) : [];
  // 2.2.5 still writes a step's content into its message, but prefers rows of this table where it finds them.
  const parts = partsByMessage(optional('session_part', 'message_id, data', 'ordinal'));
  const messageOf = ({ id, type, data }: Row): Message => {
    const info = parseJson(String(data));
    return {
      id: String(id),
      type: String(type),
      info: isObject(info) ? { ...info, content: undefined } : undefined,
      parts: parts.get(id) ?? listOf(readContent(info).content),
    };
  };
  const pending = optional('session_inbox', 'id, type, payload AS data', 'enqueued_seq');
  return [
    ...query('SELECT id, type, data FROM session_message WHERE session_id = ? ORDER BY seq', session).map(messageOf),
    ...pending.map((row) => ({ ...messageOf(row), isPending: true })),
  ];
}

function partsByMessage(rows: Row[]): Map<unknown, unknown[]> {
  const parts = new Map<unknown, unknown[]>();
  for (const { message_id, data } of rows) {
    const own = parts.get(message_id) ?? [];
    own.push(parseJson(String(data)));
    parts.set(message_id, own);
  }
  return parts;
}
