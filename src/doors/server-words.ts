import { bilingual } from '../core/words/language.ts';

export const mcpWords = bilingual(
  {
    summary: 'run the MCP server on standard input and output',
    waiting: 'This is an MCP server, for an app to start. It is waiting for requests; Ctrl+C stops it.',
  },
  {
    summary: '標準入出力で MCP サーバーを起動する',
    waiting:
      'これはアプリから起動するための MCP サーバーです。リクエストを待っています。終了するには Ctrl+C を押してください。',
  },
);

export const serveWords = bilingual(
  {
    summary: 'browse sessions and memory in a local web page; also serves MCP',
    fields: {
      port: 'the port; 0 picks a free one',
      publicUrl: 'the address of your tunnel to this port, for chat apps to sign in at',
      shareTranscripts: 'let those apps read sessions as well as memory',
    },
    running: 'Open this address in your browser. Ctrl+C stops the server.',
    portTaken: 'Choose another with --port; 0 picks a free one.',
    badUrl: 'Give an https:// address with no path.',
  },
  {
    summary: 'セッションとメモリをブラウザで見る（MCP サーバーも兼ねる）',
    fields: {
      port: 'ポート番号。0 なら空いているものを使う',
      publicUrl: 'このポートにつないだトンネルの URL（チャットアプリのサインイン先）',
      shareTranscripts: 'チャットアプリに、メモリだけでなくセッションの閲覧も許可する',
    },
    running: 'この URL をブラウザで開いてください。終了するには Ctrl+C を押してください。',
    portTaken: '--port で別のポートを指定してください。0 なら空いているポートを使います。',
    badUrl: 'https:// で始まる、パスのない URL を指定してください。',
  },
);

export const hookWords = bilingual(
  {
    summary: "answer a coding agent's hook, given its JSON on standard input",
    fields: { client: 'the coding agent that calls' },
  },
  {
    summary: 'エージェントのフックに応答する（JSON は標準入力から）',
    fields: { client: '呼び出し元のエージェント' },
  },
);
