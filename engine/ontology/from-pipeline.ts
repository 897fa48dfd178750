import { posix } from "node:path";
import { UserError } from "@/core/errors";
import { stemOf } from "@/core/file-names";
import type { Wire } from "@/core/flat-node";
import type { Catalog } from "@/core/node";
import type { Pipeline } from "@/core/pipeline";
import { planPipeline, type Step } from "@/core/plan";
import { describeProblem } from "@/core/problem";
import type { Rule } from "@/core/rules/rule";
import type { RuleSet, RuleStep } from "@/core/rules/rule-set";
import { UPLOADS } from "@/core/uploads";
import { asFolderSettings, carrying } from "./file-settings";
import { type Connector, Names, type Result, type RuleGraph, type Source } from "./graph";
import { PlacesByName, zonePlace } from "./places-by-name";

/** What a node gives: tables by name, each the rows of some sources or steps. A folder gives whichever is asked for. */
interface Offer {
  readonly tables: ReadonlyMap<string, readonly string[]>;
  readonly anyFrom?: { readonly connector: Connector; readonly place?: string };
}

type Texts = Readonly<Record<string, string | undefined>>;

type ZoneSettings = { storage?: Texts; rules?: Rule[]; query?: string };

/** The rules of a pipeline that holds nothing but rules, their sources and their zones. */
export function graphOf(pipeline: Pipeline, catalog: Catalog): RuleGraph {
  const { steps, problems } = planPipeline(pipeline, catalog);
  if (problems[0]) throw new UserError(`Mend the pipeline first. ${describeProblem(problems[0])}`);
  const tracer = new Tracer();
  for (const step of steps) tracer.take(step);
  if (tracer.results.length === 0) throw new UserError("The pipeline writes nothing, so it has no zone to export.");
  return { sources: [...tracer.sources.values()], steps: tracer.steps, results: tracer.results };
}

class Tracer {
  readonly sources = new Map<string, Source>();
  readonly steps: RuleStep[] = [];
  readonly results: Result[] = [];
  private readonly names = new Names();
  private readonly offers = new Map<string, Offer>();
  private readonly places = new PlacesByName();

  take(step: Step): void {
    const wires = Object.values(step.inputs).flat();
    const given = wires.map((wire) => this.offerOn(wire, step));
    if (step.spec.role === "sink") this.addResults(step, given);
    else this.offers.set(`${step.id}.${Object.keys(step.spec.outputs)[0]}`, this.offerOf(step, given));
  }

  private offerOn({ step, port }: Wire, taker: Step): Offer {
    const offer = this.offers.get(`${step}.${port}`);
    if (!offer) throw new UserError(`"${taker.id}" reads "${step}.${port}", for which an ontology has no word.`);
    return offer;
  }

  private offerOf(step: Step, given: readonly Offer[]): Offer {
    const settings = step.settings as Texts;
    const one = (table: string, connector: Connector = {}, name = table): Offer => ({
      tables: new Map([[name, [this.source(table, connector)]]]),
    });
    if (step.spec.plugIn && step.spec.role) {
      const { table = step.name, ...rest } = settings;
      return one(table, textsOf({ ...rest, connector: step.spec.type.replace(/^read-/, "") }));
    }
    switch (step.spec.type) {
      case "read-folder":
      case "read-raw":
        return {
          tables: new Map(),
          anyFrom: { connector: carrying(step.config), place: settings.path ?? "the raw zone" },
        };
      case "read-file":
      case "read-zone": {
        const { name, path, sheet } = settings;
        const table = name ?? [tableOf(path ?? ""), sheet].filter(Boolean).join("/");
        this.places.claim(table, path === undefined ? zonePlace(table) : [path, sheet].filter(Boolean).join(", "));
        return one(table, path === undefined ? {} : carrying(asFolderSettings(table, step.config)));
      }
      case "read-database": {
        const { kind, table = "", name, schema, key } = (step.settings as { read: Texts }).read;
        const connector = textsOf({ connection: settings.connection, schema, key });
        if (kind !== "query")
          return kind === "table" ? one(table, connector, name) : { tables: new Map(), anyFrom: { connector } };
        break;
      }
      case "pick-tables":
        return {
          tables: new Map(
            (step.settings as { names: string[] }).names.map((name) => [name, this.find(given, name, step)]),
          ),
        };
      case "rule": {
        const from = everyTable(given, step).flatMap(([, refs]) => refs);
        return { tables: new Map([[step.name, [this.addStep(step.name, from, step.settings as Rule)]]]) };
      }
      case "rule-set":
        return this.addSet(step, given);
    }
    throw unsayable(step);
  }

  private addSet(step: Step, given: readonly Offer[]): Offer {
    const { steps, results } = step.settings as RuleSet;
    const made = new Map<string, string>();
    const over = (from: readonly string[]): string[] =>
      from.flatMap((name) => made.get(name) ?? this.find(given, name, step));
    for (const { name, from, ...rule } of steps) made.set(name, this.addStep(name, over(from), rule));
    return { tables: new Map(results.map(({ name, from }) => [name, over(from)])) };
  }

  private addStep(own: string, from: string[], rule: Rule): string {
    const name = this.names.claim(own);
    this.steps.push({ ...rule, name, from, into: rule.into ?? own });
    return name;
  }

  private addResults(step: Step, given: readonly Offer[]): void {
    const { path, name, table, connection, schema, mode, ...rest } = step.settings as Texts;
    const { type, plugIn } = step.spec;
    const { keys, withOrigin } = step.config;
    const { storage, rules = [], query } = (type === "zone" ? step.settings : {}) as ZoneSettings;
    const format = posix.extname(path ?? "").slice(1);
    const known: Record<string, [string | undefined, Texts]> = {
      "write-file": [tableOf(path ?? ""), { format: format === "csv" ? undefined : format, ...carrying(step.config) }],
      "write-database": [table, { connection, schema, mode, ...carrying({ keys, withOrigin }) }],
      zone: [name, { ...storage, kind: undefined, storage: storage?.kind === "virtual" ? "virtual" : undefined }],
    };
    const [pattern, literals] = plugIn
      ? [table, { ...rest, path, name, connection, schema, mode, connector: type.replace(/^write-/, "") }]
      : (known[type] ?? []);
    if (pattern === undefined || !literals || query) throw unsayable(step);
    for (const [own, rows] of everyTable(given, step)) {
      const filled = (text: string): string => text.replaceAll("{table}", () => own);
      const zone = filled(pattern);
      const place = type === "write-file" ? filled(path ?? "") : [connection, schema, zone].filter(Boolean).join(".");
      this.places.claim(zone, type === "zone" ? zonePlace(zone) : place);
      let from = [...rows];
      for (const [index, rule] of rules.entries()) from = [this.addStep(`rule_${index + 1}`, from, rule)];
      this.results.push({ name: zone, from, connector: textsOf(literals) });
    }
  }

  private find(given: readonly Offer[], name: string, step: Step): readonly string[] {
    const named = given.map(({ tables }) => tables.get(name)).find(Boolean);
    const anyFrom = given.find((offer) => offer.anyFrom)?.anyFrom;
    if (named) return named;
    if (!anyFrom) throw new UserError(`"${step.id}" names the table "${name}", which it is not given.`);
    if (anyFrom.place !== undefined) this.places.claim(name, anyFrom.place);
    return [this.source(name, anyFrom.connector)];
  }

  private source(table: string, connector: Connector): string {
    const key = JSON.stringify([table, connector]);
    const source = this.sources.get(key) ?? { name: this.names.claim(table), table, connector };
    this.sources.set(key, source);
    return source.name;
  }
}

function everyTable(given: readonly Offer[], { id }: Step): [string, readonly string[]][] {
  if (given.some(({ anyFrom }) => anyFrom))
    throw new UserError(`"${id}" is given a whole collection. Name its tables, with "Pick tables".`);
  return given.flatMap(({ tables }) => [...tables]);
}

function unsayable({ id, spec }: Step): UserError {
  return new UserError(
    `An ontology holds only sources, rules and zones, so it has no word for "${id}" (${spec.title}).`,
  );
}

function tableOf(path: string): string {
  return stemOf(posix.basename(path.replace(UPLOADS, "")));
}

function textsOf(values: Texts): Connector {
  return Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  );
}
