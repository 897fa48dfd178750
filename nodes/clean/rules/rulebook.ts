import { messageOf, UserError } from "@/core/errors";
import { columnNames, type Table } from "@/core/table";
import { quotedList } from "@/core/words";
import { checkPattern } from "@/engine/pattern";
import type { RunContext } from "@/engine/runner";
import { ballotOn, type Expecting } from "./ballot";
import { type CheckedConstraint, checkConstraint } from "./constraints";
import { examine } from "./dissent";
import { type Mined, mineDependencies } from "./mine-dependencies";
import { type Constraint, mineFormats } from "./mine-formats";
import { mineReference } from "./mine-reference";
import { type GivenRule, readRules } from "./rule-table";
import { columnsOf, faultOf, type Rule, type RuleSettings, ruleName } from "./settings";
import { fieldOf, loadSheet, type Sheet } from "./sheet";

export type RulesContext = Pick<RunContext, "id" | "db" | "tables" | "warn" | "progress"> & {
  readonly inputs: { readonly table: Table; readonly reference: readonly Table[]; readonly rules?: Table };
  readonly settings: RuleSettings;
};

/** The rules in force for one table: those that the node was given and those that it finds, less those switched off. */
export class Rulebook {
  private constructor(
    private readonly context: RulesContext,
    readonly sheet: Sheet,
    private readonly given: readonly GivenRule[],
  ) {}

  static async open(context: RulesContext): Promise<Rulebook> {
    const { inputs, settings } = context;
    const given: GivenRule[] = [
      ...settings.rules.map((rule, index) => ({ rule, origin: "written" as const, place: `Rule ${index + 1}` })),
      ...(inputs.rules ? await readRules(context, inputs.rules, columnNames(inputs.table)) : []),
    ];
    context.progress("Reading the table");
    const sheet = await loadSheet(context, inputs.table, inputs.reference);
    const inForce = given.filter(({ rule }) => !settings.off.includes(ruleName(rule)));
    for (const { rule, place } of inForce) {
      await checkRule(context, sheet, rule).catch((error: unknown) => {
        throw new UserError(`${place}: ${messageOf(error)}`);
      });
    }
    for (const { name } of sheet.references.filter(({ fields }) => fields.size === 0))
      context.warn(
        `The reference table "${name}" has no column of the same name as one of this table, so it is not used.`,
      );
    const distinct = new Map(inForce.toReversed().map((entry) => [ruleName(entry.rule), entry]));
    return new Rulebook(context, sheet, [...distinct.values()]);
  }

  /** The rules that expect certain values, as the sheet stands now. */
  dependencies(): Mined {
    const { sheet } = this;
    const { settings } = this.context;
    const given = this.given.flatMap(({ rule, origin }) =>
      isExpecting(rule) ? examine(ballotOn(sheet, rule), origin) : [],
    );
    if (!this.discovers) return { dependencies: given, tendencies: [] };
    const { dependencies, tendencies } = mineDependencies(sheet, settings);
    const found = [
      ...sheet.references.flatMap((reference) => mineReference(sheet, reference, settings)),
      ...dependencies,
    ];
    return {
      dependencies: [...given, ...found.filter(({ rule }) => this.isNew(rule))],
      tendencies: tendencies.filter(({ rule }) => this.isNew(rule)),
    };
  }

  /** The patterns and ranges, checked against the table as it came in. */
  async constraints(): Promise<CheckedConstraint[]> {
    const { context, sheet } = this;
    const { leastSupport, leastConfidence } = context.settings;
    const check = (rule: Constraint, origin: GivenRule["origin"]): Promise<CheckedConstraint> =>
      checkConstraint(context, context.inputs.table, sheet, rule, origin);
    const checked: CheckedConstraint[] = [];
    for (const { rule, origin } of this.given) if (!isExpecting(rule)) checked.push(await check(rule, origin));
    const fields = this.discovers ? [...sheet.fields.values()].filter(({ name }) => name !== sheet.key) : [];
    for (const rule of fields.flatMap(mineFormats).filter((rule) => this.isNew(rule))) {
      if (this.given.some((given) => given.rule.kind === rule.kind && given.rule.column === rule.column)) continue;
      const found = await check(rule, "found");
      if (found.support >= leastSupport && 1 - found.breaking.length / found.support >= leastConfidence)
        checked.push(found);
    }
    return checked;
  }

  private get discovers(): boolean {
    const { settings, inputs } = this.context;
    return settings.discover === "always" || (settings.discover === "auto" && !inputs.rules);
  }

  private isNew(rule: Rule): boolean {
    const name = ruleName(rule);
    return !this.context.settings.off.includes(name) && this.given.every((given) => ruleName(given.rule) !== name);
  }
}

function isExpecting(rule: Rule): rule is Expecting {
  return rule.kind === "dependency" || rule.kind === "value";
}

async function checkRule({ db, inputs: { table } }: RulesContext, sheet: Sheet, rule: Rule): Promise<void> {
  const fault = faultOf(rule);
  if (fault) throw new UserError(fault);
  const names = columnNames(table);
  for (const name of columnsOf(rule)) {
    if (!names.includes(name))
      throw new UserError(`"${table.name}" has no column "${name}". It has ${quotedList(names)}.`);
    fieldOf(sheet, name);
  }
  if (rule.kind === "pattern") await checkPattern(db, rule.pattern);
  if (rule.kind !== "dependency" || !rule.reference) return;
  const reference = sheet.references.find(({ name }) => name === rule.reference);
  if (!reference) throw new UserError(`Connect the table "${rule.reference}" to the input "reference".`);
  const missing = [rule.column, ...rule.given].find((name) => !reference.fields.has(name));
  if (missing) throw new UserError(`The reference table "${reference.name}" has no column "${missing}".`);
}
