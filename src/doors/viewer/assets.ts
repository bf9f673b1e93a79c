// The viewer's one style sheet and one script, each joined from its parts.
import baseScript from './browser/base.js';
import editorScript from './browser/editor.js';
import sessionScript from './browser/session.js';
import baseStyle from './styles/base.css';
import findingStyle from './styles/finding.css';
import memoryStyle from './styles/memory.css';
import sessionStyle from './styles/session.css';
import usageStyle from './styles/usage.css';

export const STYLE = [baseStyle, findingStyle, memoryStyle, sessionStyle, usageStyle].join('\n');

/** Each part has a block of its own, so that their names cannot clash. */
export const SCRIPT = [baseScript, editorScript, sessionScript].map((part) => `{\n${part}}\n`).join('');
