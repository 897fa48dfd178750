export { runPipeline } from "./run-pipeline";
export { startScheduledRun } from "./start-scheduled-run";
