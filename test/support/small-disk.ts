import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, rmSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** Real file systems of a small size, in a mount namespace of their own. Linux lets any user make one. */
export async function smallDisks() {
  // It keeps the namespace for as long as its input is open, so it cannot outlive the tests.
  const holder = spawn("unshare", ["--map-root-user", "--mount", "sh", "-c", "echo; exec cat"], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  await Promise.race([once(createInterface(holder.stdout), "line"), once(holder, "exit")]);
  if (holder.exitCode !== null) throw new Error("These tests need user namespaces, as in `unshare -rm true`.");
  const within = ["nsenter", `--target=${holder.pid}`, "--user", "--mount", "--preserve-credentials"];
  const seen = (path: string) => `/proc/${holder.pid}/root${path}`;
  const filler = (disk: string) => seen(join(disk, ".filler"));
  return {
    /** Put before a command that is to see the disks. */
    within,
    /** The way to a path on the disks from outside. */
    seen,
    mount(folder: string, megabytes: number) {
      const command = `mkdir -p "$0" && mount -t tmpfs -o size=${megabytes}m tmpfs "$0"`;
      execFileSync("nsenter", [...within.slice(1), "sh", "-c", command, folder]);
    },
    /** Takes all of a disk but so many bytes. */
    fill(disk: string, leftBytes: number) {
      const { bavail, bsize } = statfsSync(seen(disk));
      // A studio may be writing too, so the last of it is taken by writing until that fails.
      execFileSync("fallocate", ["--length", String(bavail * bsize - leftBytes - 2 ** 18), filler(disk)]);
      try {
        appendFileSync(filler(disk), Buffer.alloc(leftBytes > 0 ? 2 ** 18 : 2 ** 20));
      } catch (error) {
        if (error.code !== "ENOSPC") throw error;
      }
    },
    free: (disk: string) => rmSync(filler(disk), { force: true }),
    close: () => holder.stdin.end(),
  };
}
