import { UserError } from "@/core/errors";
import { objectionTo, RULE_TYPES, type Rule } from "@/core/rules/rule";
import { quotedList } from "@/core/words";
import { resolveCall } from "../rules/procedures";
import { type Connector, LAYERS, NAMESPACE } from "./graph";
import { factOf, neededFact, type Resource, refusal } from "./resources";

export type Layer = keyof typeof LAYERS;

const VOCABULARY = new Set(["layer", "partOf", "source", "zone"]);
/** A zone names a file, so it must not be able to lead out of its folder. */
const ZONE_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]{0,99}$/u;

/** `Data Layer`, in any letter case and with or without its second word. */
export function layerOf(resource: Resource): Layer {
  const written = neededFact(resource, "layer");
  const word = written.toLowerCase().replace(/\s*layer$/, "");
  if (Object.hasOwn(LAYERS, word)) return word as Layer;
  throw refusal(resource, `Its layer is "${written}", and not one of ${quotedList(Object.values(LAYERS))}.`);
}

export function connectorOf(resource: Resource): Connector {
  const further = [...resource.facts.keys()].filter((property) => !VOCABULARY.has(property)).sort();
  return Object.fromEntries(further.map((property) => [property, factOf(resource, property) ?? ""]));
}

export function zoneOf(resource: Resource): string {
  const zone = neededFact(resource, "zone");
  if (!ZONE_NAME.test(zone))
    throw refusal(resource, `Its zone "${zone}" may hold only letters, digits, spaces, dots, - and _.`);
  return zone;
}

/** Checks steps. A large ontology repeats its functions, so each is parsed once. */
export class RuleReader {
  private readonly accepted = new Set<string>();

  constructor(private readonly resources: ReadonlyMap<string, Resource>) {}

  /** With `dl:uses`, a step takes whatever it does not say itself from another, such as one of an imported ontology. */
  read(step: Resource): Rule {
    const used = factOf(step, "uses");
    const model = used === undefined ? undefined : this.resources.get(used);
    if (used !== undefined && !model)
      throw refusal(step, `It uses <${used}>, of which nothing is known. Import its ontology.`);
    const from = (property: string): Resource => (model && !step.facts.has(property) ? model : step);
    const written = neededFact(from("type"), "type");
    const type = RULE_TYPES.find((each) => each === written.toLowerCase());
    if (!type) throw refusal(step, `Its type is "${written}", and not one of ${quotedList(RULE_TYPES)}.`);
    const rule = { type, function: neededFact(from("function"), "function") };
    this.check(step, rule);
    return type === "reduce" ? { ...rule, initial: factOf(from("initial"), "initial") } : rule;
  }

  private check(step: Resource, rule: Rule): void {
    const key = `${rule.type} ${rule.function}`;
    if (this.accepted.has(key)) return;
    const objection = objectionTo(rule);
    if (objection) throw refusal(step, objection);
    try {
      if (rule.type === "procedure") resolveCall(rule.function);
    } catch (error) {
      throw error instanceof UserError ? refusal(step, error.message) : error;
    }
    this.accepted.add(key);
  }
}

export const NO_RESULT = `The ontology has no result. One needs a dl:layer of "${LAYERS.knowledge}" and a dl:zone, in the namespace ${NAMESPACE}.`;
