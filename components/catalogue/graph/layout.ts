import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";

/** Beyond this many tables, the layout is made coarser and so quicker. */
const MANY = 300;
const SLICE_MS = 30;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Two tables with at least one join between them. */
export type Tie = readonly [string, string];

/** The tables within so many joins of one, nearest first. */
export function neighbourhood(ties: readonly Tie[], centre: string, depth: number): Set<string> {
  const reached = new Set([centre]);
  for (let step = 0; step < depth; step++) {
    const fringe = ties.filter(([a, b]) => reached.has(a) !== reached.has(b));
    for (const table of fringe.flat()) reached.add(table);
  }
  return reached;
}

/** A force-directed layout, the same for the same graph. It yields between slices of work, so that the page stays live. */
export function* layOut(tables: readonly string[], ties: readonly Tie[]): Generator<number, Map<string, Point>> {
  const nodes = tables.map((table): SimulationNodeDatum & { table: string } => ({ table }));
  const links = ties.map(([source, target]) => ({ source, target }));
  const isLarge = nodes.length > MANY;
  const ticks = isLarge ? 100 : 300;
  const simulation = forceSimulation(nodes)
    .force(
      "link",
      forceLink<(typeof nodes)[number], (typeof links)[number]>(links)
        .id(({ table }) => table)
        .distance(70),
    )
    .force(
      "charge",
      forceManyBody()
        .strength(-400)
        .theta(isLarge ? 1.5 : 0.9),
    )
    // Names are wide, so the drawing is too.
    .force("x", forceX().strength(0.06))
    .force("y", forceY().strength(0.08))
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .stop();
  for (let tick = 0, since = performance.now(); tick < ticks; tick++) {
    // Tables make room for each other only once they have had the chance to pass, and so to untangle their lines.
    if (!isLarge && tick === ticks / 2) simulation.force("room", forceCollide(45));
    simulation.tick();
    if (performance.now() - since < SLICE_MS) continue;
    yield tick / ticks;
    since = performance.now();
  }
  return new Map(nodes.map(({ table, x = 0, y = 0 }) => [table, { x, y }]));
}

export interface Label extends Point {
  readonly table: string;
  readonly width: number;
}

export const LABEL_HEIGHT = 24;

/** Of labels in order of importance, up to `most` that do not cover each other. Among few, one may step up or down. */
export function uncrowded(labels: readonly Label[], most: number): Label[] {
  const [margin, steps] = labels.length > most ? [16, [0]] : [1, [0, -1, 1]];
  const kept: Label[] = [];
  const isFree = (label: Label): boolean =>
    kept.every(
      ({ x, y, width }) =>
        Math.abs(y - label.y) >= LABEL_HEIGHT + margin || Math.abs(x - label.x) >= (width + label.width) / 2 + margin,
    );
  for (const label of labels) {
    if (kept.length === most) break;
    const placed = steps.map((step) => ({ ...label, y: label.y + step * (LABEL_HEIGHT / 2 + 4) })).find(isFree);
    if (placed) kept.push(placed);
  }
  return kept;
}
