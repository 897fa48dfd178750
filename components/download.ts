/** Has the browser save what is at an address, under the server's name for it unless one is given. */
export function download(href: string, name = ""): void {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

export function downloadText(text: string, name: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  download(href, name);
  URL.revokeObjectURL(href);
}
