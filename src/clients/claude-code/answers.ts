// What the user answered to the model's questions.
import { isObject, type JsonObject } from '../../core/io/json-lines.ts';
import type { Request } from '../../core/model/event.ts';
import { anything, asText, count, reader, text } from '../fields.ts';

const readDetails = reader({ answers: anything, annotations: anything, response: text, afkTimeoutMs: count });
const readAnnotation = reader({ notes: text, unanswered: text });

/** What the client writes in place of a choice. */
const NO_CHOICE = /^(?:\(notes only\)|\(no option selected\)|\[No preference\])$/;
/** A question and its answer as the model saw them. */
const QUOTED =
  /(?:: |, )"(.{1,1000}?)"=(?:"(.{0,4000}?)"|\(no option selected\))(?: (?:user )?notes: (.{1,4000}?))?(?=, "| selected preview:|\. (?:You can now|Read the answers)|\.?$)/gs;

export function hasAnswers(details: unknown): boolean {
  return isObject(readDetails(details).answers);
}

/** `output` is the result's text, which stands in where the details are missing or have another shape. */
export function answersIn(details: unknown, output: string, at: number): Request[] {
  const { answers, annotations, response = '', afkTimeoutMs } = readDetails(details);
  // The dialog closed by itself, on whatever was selected.
  const doubt = afkTimeoutMs === undefined ? undefined : '{afkTimeoutMs}';
  const request = (about: string | undefined, choice = '', notes = ''): Request[] => {
    // Older versions repeat a typed answer as its note.
    const parts = new Set([NO_CHOICE.test(choice) ? '' : choice.trim(), notes.trim()]);
    const text = [...parts].filter(Boolean).join('\n');
    return text ? [{ kind: 'request', at, text, source: 'answer', doubt, ...(about && { about }) }] : [];
  };
  if (!isObject(answers))
    return [...output.matchAll(QUOTED)].flatMap(([, ...parts]) => request(parts[0], parts[1], parts[2]));
  const noted: JsonObject = isObject(annotations) ? annotations : {};
  const given = Object.keys({ ...answers, ...noted }).flatMap((question) => {
    const { notes, unanswered } = readAnnotation(noted[question]);
    const choices = unanswered ? [] : [answers[question] ?? []].flat();
    return request(question, choices.map((choice) => asText(choice)).join(', '), notes);
  });
  return [...given, ...request(undefined, response)];
}
