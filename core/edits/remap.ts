import { flatten } from "../flatten";
import type { Catalog } from "../node";
import type { Pipeline } from "../pipeline";
import type { Problem, SettingPath } from "../problem";
import { columnReferences, settingsSchema } from "../settings-schema";
import { configure } from "./settings";

const LEAST_LIKENESS = 0.4;

/** Mends a lost column: the problem's node names `column` wherever it named the lost one of that input. */
export function remapColumn(pipeline: Pipeline, catalog: Catalog, problem: Problem, column: string): Pipeline {
  const flat = flatten(pipeline, catalog).nodes.find(({ path }) => path === problem.node);
  const spec = flat && catalog.get(flat.node.type);
  if (!spec) return pipeline;
  const lost = [...columnReferences(settingsSchema(spec), flat.config)].filter(
    (each) => each.column === problem.missingColumn?.name,
  );
  const port = lost.find(({ setting }) => setting.join(".") === problem.setting?.join("."))?.port;
  const changes: Record<string, unknown> = {};
  for (const { setting } of lost.filter((each) => each.port === port)) {
    const [name = "", ...rest] = setting;
    changes[name] = replaced(changes[name] ?? flat.config[name], rest, column);
  }
  return port === undefined ? pipeline : configure(pipeline, flat.path, changes, catalog);
}

function replaced(value: unknown, [key, ...rest]: SettingPath, leaf: unknown): unknown {
  if (key === undefined) return leaf;
  const inner = replaced(Reflect.get(Object(value), key), rest, leaf);
  return Array.isArray(value) ? value.with(Number(key), inner) : { ...Object(value), [key]: inner };
}

/** The column that a lost one was most likely renamed to. None if none is alike. */
export function likeliestColumn(lost: string, available: readonly string[]): string | undefined {
  const [best] = available
    .map((column) => ({ column, likeness: nameLikeness(lost, column) }))
    .sort((a, b) => b.likeness - a.likeness);
  return best && best.likeness >= LEAST_LIKENESS ? best.column : undefined;
}

/** Dice's coefficient on letter pairs. */
export function nameLikeness(one: string, other: string): number {
  const [some, others] = [letterPairs(one), letterPairs(other)];
  return (2 * [...some].filter((pair) => others.has(pair)).length) / (some.size + others.size);
}

function letterPairs(name: string): Set<string> {
  const letters = [...` ${name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "")} `];
  return new Set(letters.slice(1).map((letter, index) => letters[index] + letter));
}
