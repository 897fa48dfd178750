/** A file's name without its extension, or its two if it is gzipped. */
export function stemOf(file: string): string {
  return file.replace(/\.gz$/i, "").replace(/(?<=[^/])\.[^./]*$/, "");
}

/** In lower case and without the dot; empty if there is none. That of a gzipped file is the one before `.gz`. */
export function extensionOf(file: string): string {
  return file
    .replace(/\.gz$/i, "")
    .slice(stemOf(file).length + 1)
    .toLowerCase();
}

/** `a-2.csv` for `a.csv` and 2. */
export function numberedPath(path: string, turn: number): string {
  const stem = stemOf(path);
  return `${stem}-${turn}${path.slice(stem.length)}`;
}

/** A pattern for `include` and the like that matches this very text. */
export function exactPattern(text: string): string {
  return text.replace(/[\\*?[\]{}()!+@|]/g, "\\$&");
}
