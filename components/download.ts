/** Has the browser save what is at an address. */
export function download(href: string): void {
  Object.assign(document.createElement("a"), { href, download: "" }).click();
}
