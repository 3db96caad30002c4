/** The browser reads the file some time after the click. */
const KEPT_MS = 60_000;

export function saveFile(name: string, content: Blob) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

export const saveText = (name: string, type: string, parts: string[]) =>
  saveFile(name, new Blob(parts, { type: `${type};charset=utf-8` }));
