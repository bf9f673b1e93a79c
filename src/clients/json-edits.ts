// Edits of a JSON file that leave the rest as it was typed, with each comment beside what it was written for.
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  type JSONPath,
  modify,
  type Node,
  parseTree,
  stripComments,
} from 'jsonc-parser';

/** An index of -1 appends to a list. */
export function withValue(text: string, path: JSONPath, value: unknown): string {
  const depth = path.findIndex((_, index) => !nodeAt(text, path.slice(0, index + 1)));
  const parent = depth < 0 ? undefined : nodeAt(text, path.slice(0, depth));
  if (!parent) return modified(text, path, value);
  // jsonc-parser would put the new item before a comment that closes the list.
  const count = parent.children?.length ?? 0;
  const last = parent.children?.at(-1);
  const start = last ? endOf(last) : parent.offset + 1;
  const comments = text.slice(start, endOf(parent) - 1).trimEnd();
  const changed = modified(without(text, start, start + comments.length), path, value);
  const grown = nodeAt(changed, path.slice(0, depth)) ?? parent;
  const before = grown.children?.[count - 1];
  const at = (before ? commaAfter(changed, before) : grown.offset) + 1;
  return changed.slice(0, at) + comments + changed.slice(at);
}

/** jsonc-parser's own removal takes the comments around the item with it. */
export function withoutValue(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const item = value?.parent?.type === 'property' ? value.parent : value;
  const siblings = item?.parent?.children;
  if (!item || !siblings) return text;
  if (item !== siblings.at(-1)) {
    const comma = commaAfter(text, item);
    return text.slice(0, item.offset) + (text.slice(endOf(item), comma) + text.slice(comma + 1)).trimStart();
  }
  const before = siblings.at(-2);
  const [head, rest] = [text.slice(0, item.offset), text.slice(endOf(item))];
  // A line comment needs its line's end.
  const keepsLineEnd = /^[ \t]*\S/.test(rest) && head.trimEnd().split('\n').at(-1)?.includes('//');
  const joined = (keepsLineEnd ? head : head.trimEnd()) + rest;
  const comma = before && commaAfter(text, before);
  return comma ? without(joined, comma, comma + 1) : joined;
}

/** Whether the object or list at this path holds one item, and no comment. */
export function holdsOneItem(text: string, path: JSONPath): boolean {
  return nodeAt(text, path)?.children?.length === 1 && !hasComment(text, path);
}

export function hasComment(text: string, path: JSONPath): boolean {
  const node = nodeAt(text, path);
  const source = node ? text.slice(node.offset, endOf(node)) : '';
  return stripComments(source) !== source;
}

/** Of two keys with one name, a client reads the last and an edit changes the first. */
export function repeatsKeyIn(text: string, key: string): boolean {
  const keyOf = (property: Node): unknown => property.children?.[0]?.value;
  const repeats = ({ type, children = [] }: Node): boolean =>
    (type === 'object' && new Set(children.map(keyOf)).size < children.length) || children.some(repeats);
  const properties = parseTree(text)?.children?.filter((property) => keyOf(property) === key) ?? [];
  return properties.length > 1 || properties.some(repeats);
}

function modified(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length, keepLines: false };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

function nodeAt(text: string, path: JSONPath): Node | undefined {
  const tree = parseTree(text);
  return tree && findNodeAtLocation(tree, path);
}

function commaAfter(text: string, item: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(item));
  scanner.scan();
  return scanner.getTokenOffset();
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function without(text: string, start: number, end: number): string {
  return text.slice(0, start) + text.slice(end);
}
