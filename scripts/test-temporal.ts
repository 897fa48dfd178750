import { chmod, writeFile } from "node:fs/promises";
import { join } from "node:path";
import which from "which";
import { condaForge, findTemporal, type Supplier, sdkDownload } from "@/cli/studio/find-temporal";

const EMULATOR = "qemu-x86_64-static";
const X86_LIBRARIES = "/usr/x86_64-linux-gnu";

const x86Build = condaForge("emulated", ["--platform", "linux-64", "--no-deps"]);

/** conda-forge has no Arm build for Linux. Its x86-64 one is fast enough for tests under QEMU. */
const emulated: Supplier = {
  ...x86Build,
  async locate(folder) {
    const program = await x86Build.locate(folder);
    if (!program) return undefined;
    const wrapper = join(folder, "temporal-under-qemu");
    await writeFile(wrapper, `#!/bin/sh\nexec ${EMULATOR} -L ${X86_LIBRARIES} "$(dirname "$0")/bin/temporal" "$@"\n`);
    await chmod(wrapper, 0o755);
    return wrapper;
  },
};

/** A real Temporal server program for tests and benchmarks, fetched if need be. */
export async function temporalForTests(): Promise<string> {
  const canEmulate =
    process.platform === "linux" && process.arch === "arm64" && (await which(EMULATOR, { nothrow: true }));
  const program = await findTemporal([canEmulate ? emulated : condaForge("conda-forge"), sdkDownload]);
  if (program) return program;
  throw new Error(
    "The tests need a Temporal server, and none could be fetched. Put `temporal` on the PATH, or install micromamba " +
      "(and on Arm, Debian's qemu-user-static and libc6-amd64-cross).",
  );
}
