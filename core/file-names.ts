/** A file's name without its extension, or its two if it is gzipped. */
export function stemOf(file: string): string {
  return file.replace(/\.gz$/i, "").replace(/(?<=[^/])\.[^./]*$/, "");
}
