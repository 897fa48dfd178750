import type { Lake, Pipeline, ReadToken, Source, View, Zone } from "./lake";

export const CARD_HEIGHT = 68;
const PITCH = CARD_HEIGHT + 10;
const MOST_CARDS = 6;

export const LANES = ["Landing", "Raw", "Pipelines", "Use-case zones", "Readers"] as const;

export type Thing =
  | { readonly kind: "source" | "raw"; readonly source: Source }
  | { readonly kind: "quarantine"; readonly files: number }
  | { readonly kind: "pipeline"; readonly pipeline: Pipeline }
  | { readonly kind: "zone"; readonly zone: Zone }
  | { readonly kind: "reader"; readonly token: ReadToken }
  | { readonly kind: "more"; readonly others: number; readonly view?: View };

export type Placed = { readonly id: string; readonly lane: number; readonly top: number; readonly thing: Thing };

/** `behind` marks a flow whose end has yet to catch up, and `refused` one into quarantine. */
export type Flow = { readonly from: Placed; readonly to: Placed; readonly state: "plain" | "behind" | "refused" };

/** Cards in lanes, and the flows between them. A lane's overflow shares one card, and the flows that it would have. */
export function layOut({ sources, pipelines, zones, tokens }: Lake): {
  cards: Placed[];
  flows: Flow[];
  height: number;
} {
  const byId = new Map<string, Placed>();
  const filled = LANES.map(() => 0);
  function place(lane: number, id: string, thing: Thing): Placed {
    const card = { id, lane, top: (filled[lane] ?? 0) * PITCH, thing };
    filled[lane] = (filled[lane] ?? 0) + 1;
    byId.set(id, card);
    return card;
  }
  function fill(lane: number, things: readonly (readonly [string, Thing])[], view?: View): void {
    const room = things.length > MOST_CARDS ? MOST_CARDS - 1 : MOST_CARDS;
    for (const [id, thing] of things.slice(0, room)) place(lane, id, thing);
    if (things.length <= room) return;
    const more = place(lane, `more ${lane}`, { kind: "more", others: things.length - room, view });
    for (const [id] of things.slice(room)) byId.set(id, more);
  }

  const readers = tokens.filter(({ revokedAt }) => !revokedAt);
  const turnOf = new Map(pipelines.map(({ id }, turn) => [id, turn]));
  const rank = (zone: Zone): number => turnOf.get(zone.projectId) ?? pipelines.length;
  // What needs attention comes first, and otherwise the order that crosses the fewest flows.
  const ordered = [...zones].sort((a, b) => rank(a) - rank(b));
  if (zones.length > MOST_CARDS)
    ordered.sort((a, b) => Number(b.freshness === "behind") - Number(a.freshness === "behind"));
  const stocked = sources.filter(({ versions }) => versions > 0);
  fill(
    0,
    sources.map((source) => [`source ${source.name}`, { kind: "source", source }]),
    "landing",
  );
  fill(
    1,
    stocked.map((source) => [`raw ${source.name}`, { kind: "raw", source }]),
    "raw",
  );
  const files = sources.reduce((sum, { quarantined }) => sum + quarantined, 0);
  if (sources.length > 0) place(1, "quarantine", { kind: "quarantine", files });
  fill(
    2,
    pipelines.map((pipeline) => [`pipeline ${pipeline.id}`, { kind: "pipeline", pipeline }]),
  );
  fill(
    3,
    ordered.map((zone) => [`zone ${zone.id}`, { kind: "zone", zone }]),
    "zones",
  );
  fill(
    4,
    readers.map((token) => [`reader ${token.id}`, { kind: "reader", token }]),
    "readers",
  );

  const flows = new Map<string, Flow>();
  function link(start: string, end: string, state: Flow["state"] = "plain"): void {
    const [from, to] = [byId.get(start), byId.get(end)];
    if (from && to && (state !== "plain" || !flows.has(`${from.id} ${to.id}`)))
      flows.set(`${from.id} ${to.id}`, { from, to, state });
  }
  for (const { name, quarantined } of sources) {
    link(`source ${name}`, `raw ${name}`);
    if (quarantined > 0) link(`source ${name}`, "quarantine", "refused");
  }
  for (const { id, sources: read, zones: earlier } of pipelines) {
    for (const name of read) link(`raw ${name}`, `pipeline ${id}`);
    for (const zone of earlier) link(`zone ${zone}`, `pipeline ${id}`);
  }
  for (const { id, projectId, freshness } of zones)
    link(`pipeline ${projectId}`, `zone ${id}`, freshness === "behind" ? "behind" : "plain");
  for (const { id, grants } of readers) for (const { zoneId } of grants) link(`zone ${zoneId}`, `reader ${id}`);
  return {
    cards: [...new Set(byId.values())],
    flows: [...flows.values()],
    height: Math.max(1, ...filled) * PITCH - (PITCH - CARD_HEIGHT),
  };
}
