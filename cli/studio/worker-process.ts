import { startWorker } from "@/activities/worker";
import { readStudioConfig } from "@/engine/studio-config";
import { runAsChild } from "../processes/child";

await runAsChild(() => startWorker(readStudioConfig()));
