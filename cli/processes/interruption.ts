/** Resolves when this process is asked to stop. From the call on, such a signal no longer ends it. */
export function interruption(): Promise<void> {
  return new Promise((done) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => done());
  });
}
