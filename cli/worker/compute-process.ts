import { startComputeWorker } from "@/activities/compute-worker";
import { runAsChild } from "../processes/child";

await runAsChild(() => startComputeWorker(JSON.parse(process.env.SLUICE_WORKER ?? "")));
