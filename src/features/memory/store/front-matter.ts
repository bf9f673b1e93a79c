/** Group 1 is what stands above it: a BOM, blank lines and a title. Group 2 is the YAML. */
export const FRONT_MATTER =
  /^(\ufeff?\s*(?:#[^\n]*\n\s*)?)---[ \t]*\r?\n([\w-]+:[\s\S]{0,4000}?)\r?\n---[ \t]*(?=\r?\n|$)/;

export function withoutFrontMatter(text: string): string {
  return text.replace(FRONT_MATTER, '$1').trim();
}
