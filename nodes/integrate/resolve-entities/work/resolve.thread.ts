import { parentPort } from "node:worker_threads";
import { perform, type TaskInput, type TaskName } from "./crew";

parentPort?.on("message", ({ name, input }: { name: TaskName; input: TaskInput<TaskName> }) => {
  parentPort?.postMessage(perform(name, input));
});
