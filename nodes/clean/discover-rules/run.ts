import { defineRunner } from "@/engine/runner";
import { Rulebook } from "../rules/rulebook";
import { survey } from "../rules/survey";
import { discoverRules } from "./spec";

export const runner = defineRunner(discoverRules, {
  async run(given) {
    const context = { ...given, settings: { ...given.settings, discover: "always" as const } };
    const rulebook = await Rulebook.open(context);
    const { table, report } = await survey(context, [
      ...rulebook.dependencies().dependencies,
      ...(await rulebook.constraints()),
    ]);
    return { outputs: { rules: table }, report };
  },
});
