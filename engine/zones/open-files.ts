import { lstat, readdir, readlink } from "node:fs/promises";
import { join } from "node:path";

const WRITABLE = 0o200;

/**
 * Those of these real paths that a process has open for writing. Linux shows this for the user's own processes; other
 * systems, and writers on other machines, give no sign.
 */
export async function openForWriting(paths: ReadonlySet<string>): Promise<Set<string>> {
  const open = new Set<string>();
  if (paths.size === 0 || process.platform !== "linux") return open;
  // Processes and their descriptors come and go, so any of these calls may fail.
  const listed = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);
  async function inspect(link: string): Promise<void> {
    const target = await readlink(link);
    if (paths.has(target) && (await lstat(link)).mode & WRITABLE) open.add(target);
  }
  for (const pid of (await listed("/proc")).filter((name) => /^\d+$/.test(name))) {
    const folder = join("/proc", pid, "fd");
    await Promise.allSettled((await listed(folder)).map((descriptor) => inspect(join(folder, descriptor))));
  }
  return open;
}
