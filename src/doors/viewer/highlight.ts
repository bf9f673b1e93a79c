import hljs from 'highlight.js/lib/core';
import bash from 'highlight.js/lib/languages/bash';
import css from 'highlight.js/lib/languages/css';
import diff from 'highlight.js/lib/languages/diff';
import go from 'highlight.js/lib/languages/go';
import ini from 'highlight.js/lib/languages/ini';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import json from 'highlight.js/lib/languages/json';
import python from 'highlight.js/lib/languages/python';
import ruby from 'highlight.js/lib/languages/ruby';
import rust from 'highlight.js/lib/languages/rust';
import sql from 'highlight.js/lib/languages/sql';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import yaml from 'highlight.js/lib/languages/yaml';
import { html, raw } from 'hono/html';
import type { Html } from './layout.ts';

const LANGUAGES = { bash, css, diff, go, ini, java, javascript, json, python, ruby, rust, sql, typescript, xml, yaml };
/** The grammars are patterns, and some take quadratic time on a long line. */
const LONG_LINE = /^.{1000}/m;

for (const [name, grammar] of Object.entries(LANGUAGES)) hljs.registerLanguage(name, grammar);
hljs.registerAliases(['shell', 'console'], { languageName: 'bash' });

/** Code in a language that we do not know stays plain. The library escapes all text. */
export function highlighted(code: string, language: string): Html {
  if (!hljs.getLanguage(language) || LONG_LINE.test(code)) return html`${code}`;
  return raw(hljs.highlight(code, { language, ignoreIllegals: true }).value);
}
