import { html } from 'hono/html';
import { MARK, redact } from '../../../core/secrets/redact.ts';
import openDraft from '../../../features/memory/commands/draft.ts';
import saveDocument from '../../../features/memory/commands/save.ts';
import { worded } from '../../../features/memory/refusals.ts';
import { type Draft, isUntouched } from '../../../features/memory/save-draft.ts';
import { hasSecret } from '../../../features/memory/store/sendable.ts';
import { documentName, notesIn, orReported } from '../../../features/memory/store/store.ts';
import { storeOf } from '../../../features/memory/stores.ts';
import { dataOf } from '../../../session/command/runner.ts';
import { dropDraft, keepDraft, keptDrafts } from '../drafts.ts';
import { type Html, href, type Page, type Scene } from '../layout.ts';
import { sideBySide } from '../side-by-side.ts';
import { memoryWords } from '../words/memory.ts';
import { draftNotices } from './memory-notices.ts';
import { prose } from './memory-prose.ts';
import { adviceOn } from './problems.ts';

/** What the editor holds. `id` names the kept draft that it goes on from. */
interface Editing extends Draft {
  name: string;
  id?: string | undefined;
}

export async function editPage(scene: Scene): Promise<Page> {
  const { context, query } = scene;
  const name = documentName(query.name ?? '');
  const kept = keptDrafts(context).find((draft) => draft.id === query.draft && draft.name === name);
  return editor(scene, kept ?? (await dataOf(openDraft, context, { name })), html`${draftNotices(scene, name)}`);
}

/** Save, Preview, Cancel or Discard. Gives the address to go on to, or the editor again with all that was typed. */
export async function submitEdit(scene: Scene, form: Record<string, string | undefined>): Promise<Page | string> {
  const { context, query } = scene;
  const name = documentName(query.name ?? '');
  const { text = '', version = '', draft: id = '' } = form;
  const editing = { name, text, version, id };
  if (form.discard !== undefined) {
    dropDraft(context, form.discard);
    return leaveTo(scene, name, 'discarded');
  }
  if (form.preview !== undefined) return previewPage(scene, editing);
  if (form.cancel !== undefined) return cancel(scene, editing);
  try {
    const saving = await dataOf(saveDocument, context, { name, text, version });
    if (saving.outcome === 'overlap') return overlapPage(scene, editing, saving);
    dropDraft(context, id);
    return leaveTo(scene, name, [name, text].some(hasSecret) ? 'secret' : saving.outcome);
  } catch (error) {
    return refusalPage(scene, editing, worded(context, error));
  }
}

function previewPage(scene: Scene, editing: Editing): Page {
  const { title, body } = editor(scene, editing, html``);
  const preview = html`<h2 id="preview">${memoryWords[scene.words.lang].previewTitle}</h2>
    <article class="card document">${prose(scene, scene.context.clean(editing.text))}</article>`;
  return { title, body: html`${body}${preview}` };
}

function cancel(scene: Scene, editing: Editing & { id: string }): Page | string {
  const { context, words } = scene;
  const { name, id } = editing;
  if (isUntouched(editing, context.settings.redact ? redact : String)) return leaveTo(scene, name, 'closed');
  if (keepDraft(context, name, editing, id)) return leaveTo(scene, name, 'kept');
  const notice = html`<p class="card notice" role="alert">${memoryWords[words.lang].notKept}</p>`;
  return { ...editor(scene, editing, notice), status: 500 };
}

function overlapPage(
  scene: Scene,
  editing: Editing,
  { yours, theirs, both, version }: Record<'yours' | 'theirs' | 'both' | 'version', string>,
): Page {
  const say = memoryWords[scene.words.lang];
  const { name } = editing;
  const id = keptId(scene, editing);
  const notice = html`<div class="card notice" role="alert" ${id && html`data-received`}><p class="title">${say.overlap}</p><p>${say.overlapHow}</p>${name === 'decisions' && html`<p>${say.proposedAgain}</p>`}</div>
    ${sideBySide({ title: say.yours, text: yours }, { title: say.theirs, text: theirs })}<h2>${say.both}</h2>`;
  return { ...editor(scene, { name, text: both, version, id }, notice), status: 409 };
}

/** The version stays the one that was sent, so that the next save still merges what changed meanwhile. */
function refusalPage(scene: Scene, editing: Editing, error: unknown): Page {
  const { context, words } = scene;
  const id = keptId(scene, editing);
  const reason = error instanceof Error ? error.message : String(error);
  const notice = html`<div class="card notice" role="alert" ${id && html`data-received`}><p class="title">${memoryWords[words.lang].refused}</p><p>${context.clean(reason)}</p>${adviceOn(error, scene)}</div>`;
  return { ...editor(scene, { ...editing, id }, notice), status: 400 };
}

/** The store may be the very thing that was refused. The page still has the text then. */
function keptId({ context }: Scene, editing: Editing): string | undefined {
  return orReported(editing.name, () => keepDraft(context, editing.name, editing, editing.id ?? ''));
}

function editor({ words, query: { project } }: Scene, { name, text, version, id }: Editing, notices: Html): Page {
  const say = memoryWords[words.lang];
  const action = href('/memory/edit', { project, name });
  // A textarea drops one line break at its start. A browser that refilled it would pair an old text with a new version.
  const body = html`<h1>${say.edit} · ${name}</h1>${notices}
    <p id="restored" class="card success" role="status" hidden>${say.restored}</p>
    <form class="editor" method="post" action="${action}" autocomplete="off">
      <input type="hidden" name="version" value="${version}"><input type="hidden" name="draft" value="${id}">
      <textarea name="text" aria-label="${name}" spellcheck="false">${`\n${text}`}</textarea>
      <div id="cut-off" class="card notice" role="alert" hidden><p class="title">${say.cutOff}</p><p>${say.cutOffHow}</p></div>
      <div class="row"><button class="primary">${say.save}</button><button name="preview" formaction="${action}#preview">${say.preview}</button><button name="cancel">${say.cancel}</button><span class="faint">${say.cancelKeeps}</span></div>
      ${text.includes(MARK) && html`<p class="faint">${say.secrets(MARK)}</p>`}
    </form>`;
  return { title: name, body };
}

function leaveTo({ context, query: { project } }: Scene, name: string, done: string): string {
  const exists = notesIn(storeOf(context).directory).has(name);
  return exists ? href('/memory/document', { project, name, done }) : href('/memory', { project, done });
}
