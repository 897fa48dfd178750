import { startWorker } from "@/activities/worker";
import { readStudioConfig } from "@/engine/studio-config";
import { runAsChild } from "./child";

await runAsChild(() => startWorker(readStudioConfig()));
