// The three ways in for text. PowerShell has no here-documents, so stdin alone is not enough.
import type { Context } from '../../session/context.ts';

interface TextOptions {
  text?: string;
  file?: string;
}

export async function textOf(context: Context, options: TextOptions): Promise<string> {
  return (await givenText(context, options)).replaceAll('\r\n', '\n');
}

async function givenText(context: Context, { text, file = '-' }: TextOptions): Promise<string> {
  if (text !== undefined) return text;
  if (file !== '-') return (await import('./text-file.ts')).readTextFile(context, file);
  // At a terminal, waiting for input would look like a hang.
  return context.host.terminal('in') ? '' : context.host.input();
}
