const STOP_WITHIN_MS = 3000;

/**
 * Runs this process as a part of a command: says when it is ready, and ends when the command lets go of it or is gone.
 * `start` gives the function that stops its work.
 */
export async function runAsChild(start: () => Promise<() => Promise<void>>): Promise<void> {
  if (!process.send) throw new Error("This process is a part of `sluice studio` or `sluice worker`.");
  // The command was stopped while this part was still loading.
  if (!process.connected) process.exit();
  let stop = async (): Promise<void> => {};
  function end(): void {
    // An ordinary exit would wait for a running query. The rest of the process group is this part's own children.
    const die = (): boolean => process.kill(process.platform === "win32" ? process.pid : -process.pid, "SIGKILL");
    setTimeout(die, STOP_WITHIN_MS);
    stop().then(die, die);
  }
  process.once("disconnect", end).once("SIGTERM", end);
  stop = await start();
  if (process.connected) process.send("ready");
}
