import type { Incoming } from "./uploader";

/** The files of a drop, with those in its folders. Call it within the event, after which the browser empties it. */
export async function droppedFiles({ items }: DataTransfer): Promise<Incoming[]> {
  const dropped = [...items].flatMap(
    (item): FileSystemEntry | File | never[] => item.webkitGetAsEntry() ?? item.getAsFile() ?? [],
  );
  const found = await Promise.all(
    dropped.map((each) => (each instanceof File ? { name: each.name, file: each } : walk(each))),
  );
  return tidied(found.flat());
}

/** The files of an `<input type="file">`. */
export function chosenFiles(files: FileList | null): Incoming[] {
  return tidied([...(files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
}

async function walk(entry: FileSystemEntry): Promise<Incoming[]> {
  if (isHidden(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Incoming[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    for (const inner of batch) found.push(...(await walk(inner)));
  }
}

function isHidden(name: string): boolean {
  return name.split("/").some((part) => part.startsWith("."));
}

/** Without hidden files, or the name of the one folder that holds them all: it would be part of every table's name. */
function tidied(files: readonly Incoming[]): Incoming[] {
  const shown = files.filter(({ name }) => !isHidden(name));
  const folder = `${shown[0]?.name.split("/", 1)[0]}/`;
  const isShared = shown.every(({ name }) => name.startsWith(folder));
  return shown.map(({ name, file }) => ({ name: isShared ? name.slice(folder.length) : name, file }));
}
