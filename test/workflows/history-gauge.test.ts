import { expect, test } from "vitest";
import { historyGauge } from "@/workflows/history-gauge";

const MB = 2 ** 20;

test.each([
  ["events", (step: number) => ({ historyLength: 1024 * step, historySize: step * 1000 })],
  ["bytes", (step: number) => ({ historyLength: 500 + step, historySize: step * MB })],
])("a history that grows in %s is renewed ever more urgently, well before Temporal's limit of 50 steps", (_, at) => {
  const gauge = historyGauge();
  expect([3, 4, 7, 8, 23, 24].map((step) => gauge({ ...at(step), continueAsNewSuggested: step >= 4 }))).toEqual([
    "not-yet",
    "when-free",
    "when-free",
    "soon",
    "soon",
    "now",
  ]);
});
