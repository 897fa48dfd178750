import { count, quotedList } from "@/core/words";
import { defineRunner } from "@/engine/runner";
import { applyProposals } from "../proposals";
import { Rulebook } from "../rules/rulebook";
import { ruleName } from "../rules/settings";
import { survey } from "../rules/survey";
import { askAboutRows } from "./ask";
import { Demand } from "./by-constraints";
import { readCorrections } from "./corrections";
import { Ledger } from "./ledger";
import { type Outcome, repairSheet } from "./passes";
import { repairNode } from "./spec";

export const runner = defineRunner(repairNode, {
  async run(context) {
    const { db, review, inputs, settings, progress } = context;
    const rulebook = await Rulebook.open(context);
    const { sheet } = rulebook;
    progress("Discovering rules");
    const mined = rulebook.dependencies();
    const constraints = await rulebook.constraints();
    const rules = await survey(context, [...mined.dependencies, ...constraints]);

    const repair = {
      rulebook,
      ledger: await Ledger.open(db, review, sheet),
      open: [...sheet.fields.values()].filter(({ name }) => name !== sheet.key && !settings.keep.includes(name)),
      demands: constraints.filter(({ origin }) => origin === "written").map((checked) => new Demand(checked)),
      corrections: await readCorrections(context, sheet),
      spelling: settings.spelling,
      progress,
    };
    const outcome = repairSheet(repair, mined);
    for (const warning of warningsOn(outcome, repair.demands)) context.warn(warning);
    if (settings.askAbout === "rows") await askAboutRows(context, repair, outcome);

    progress("Writing the changes");
    const proposals = await repair.ledger.proposals(db, outcome.suggestions);
    const { outputs, report } = await applyProposals(context, inputs.table, proposals, {
      ask: settings.askAbout === "rules",
    });
    return { outputs: { ...outputs, rules: rules.table }, report: { ...rules.report, changes: report } };
  },
});

function* warningsOn({ mined, isSettled }: Outcome, demands: readonly Demand[]): Generator<string> {
  const broken = [
    ...mined.dependencies
      .filter(({ origin, violations }) => origin === "written" && violations > 0)
      .map(({ rule }) => rule),
    ...demands.filter((demand) => demand.broken.length > 0).map(({ checked }) => checked.rule),
  ];
  if (broken.length > 0) {
    yield `Some rows still break ${count(broken.length, "rule")} of yours, as nothing shows for sure how to mend them: ${quotedList(broken.map(ruleName))}.`;
  }
  if (!isSettled)
    yield "The repair was stopped while it was still finding changes. Check that your rules agree with each other.";
}
