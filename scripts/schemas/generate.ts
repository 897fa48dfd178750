import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { ident, joined, raw, sql } from "@/engine/sql";
import type { JoinSubject } from "@/nodes/discover/find-joins/questions";
import { Chance } from "./chance";
import { ABSENT, Convention, KIN, MEASURES, NUMBERS, ROLES, STAFF, STAFF_KIN, THINGS } from "./naming";
import { type Cell, keyValues, labels, references, respelled, smallNumbers, times } from "./values";

export interface Schema {
  readonly tables: readonly { readonly name: string; readonly columns: ReadonlyMap<string, readonly Cell[]> }[];
  readonly foreignKeys: readonly JoinSubject[];
}

interface Draft {
  readonly name: string;
  readonly thing: string;
  readonly rows: number;
  readonly columns: Map<string, Cell[]>;
}

interface Entity extends Draft {
  readonly key: string;
  /** Other columns that are unique, and may be referred to instead. */
  readonly alternates: readonly { readonly column: string; readonly words: string }[];
}

/** An invented database whose foreign keys are known, with the look-alikes that real ones have. */
export function generateSchema(seed: number, size?: number): Schema {
  const chance = new Chance(seed);
  return new Builder(chance).build(size ?? chance.pick([3, 5, 6, 8, 10, 12, 25]));
}

class Builder {
  private readonly names: Convention;
  private readonly areSerials: boolean;
  private readonly tables: Draft[] = [];
  private readonly entities: Entity[] = [];
  private readonly foreignKeys: JoinSubject[] = [];

  constructor(private readonly chance: Chance) {
    this.names = new Convention(chance);
    this.areSerials = chance.percent(50);
  }

  build(size: number): Schema {
    const { chance } = this;
    const things = [
      ...chance.shuffled(THINGS),
      ...chance.distinct(Math.max(0, size - THINGS.length), () => chance.word(4)),
    ].slice(0, size);
    if (chance.percent(60)) things[chance.below(Math.ceil(size / 2))] = chance.pick(STAFF);
    for (const [place, thing] of things.entries()) {
      const entity = this.addEntity(
        thing,
        chance.between(4, place < size / 3 ? 30 : chance.pick([60, 200, 900])),
        place >= size / 4,
      );
      if (chance.percent(12)) this.addDetails(entity);
      if (place > 0 && chance.percent(15))
        this.addJunction(entity, chance.pick(this.entities.filter((other) => other !== entity)));
      if (chance.percent(10)) this.addWeakEntity(entity);
    }
    return { tables: this.tables, foreignKeys: this.foreignKeys };
  }

  private addTable(thing: string, rows: number): Draft {
    const table = { name: this.names.table(thing, this.tables.length), thing, rows, columns: new Map() };
    this.tables.push(table);
    return table;
  }

  /** Gives the column's name, or nothing if the table has one of that name already. */
  private add({ columns }: Draft, words: string, cells: Cell[]): string | undefined {
    const name = this.names.column(words, columns.size);
    if (columns.has(name)) return undefined;
    columns.set(name, cells);
    return name;
  }

  private refer(table: Draft, words: string, cells: Cell[], parent: Draft, key: string): string | undefined {
    const column = this.add(table, words, cells);
    if (column)
      this.foreignKeys.push({
        table: table.name,
        columns: [column],
        referencedTable: parent.name,
        referencedColumns: [key],
      });
    return column;
  }

  private addEntity(thing: string, rows: number, hasParents: boolean): Entity {
    const { chance, names } = this;
    const table = this.addTable(thing, rows);
    const keys = keyValues(chance, thing, rows, this.areSerials);
    const key = this.add(table, names.key(thing, typeof keys[0] === "string"), keys) ?? "";
    const isStaff = STAFF.includes(thing);
    const others: [string, Cell[], number][] = [
      [isStaff ? "full name" : chance.pick(["name", "title", `${thing} name`]), labels(chance, rows), 75],
      [chance.pick([`${thing} number`, "barcode", "badge", "registration"]), keyValues(chance, thing, rows, false), 15],
    ];
    const alternates = others.flatMap(([words, cells, share]) => {
      const column = chance.percent(share) && cells[0] !== keys[0] && this.add(table, words, cells);
      return column ? { column, words: /name|title/.test(words) ? chance.pick([thing, `${thing} name`]) : words } : [];
    });
    const entity = { ...table, key, alternates };
    for (const parent of chance.shuffled(this.entities.slice(-30)).slice(0, hasParents ? chance.between(1, 3) : 0))
      this.addReference(entity, parent);
    if (chance.percent(isStaff ? 60 : 10)) {
      const elders = keys.slice(0, Math.max(2, Math.ceil(rows / chance.pick([1, 2, 4]))));
      this.refer(
        entity,
        chance.pick(isStaff ? STAFF_KIN : KIN),
        [null, ...references(chance, elders, rows - 1)],
        entity,
        key,
      );
    }
    this.addLookAlikes(entity);
    this.entities.push(entity);
    return entity;
  }

  private addReference(table: Draft, parent: Entity): void {
    const { chance, names } = this;
    const keys = parent.columns.get(parent.key) ?? [];
    const alternate = parent.alternates.at(-1);
    if (alternate && chance.percent(parent.alternates.length > 1 ? 35 : 6)) {
      const cells = references(chance, parent.columns.get(alternate.column) ?? [], table.rows);
      this.refer(table, alternate.words, cells, parent, alternate.column);
      return;
    }
    const cells = references(chance, keys, table.rows);
    const words =
      STAFF.includes(parent.thing) && chance.percent(55) ? chance.pick(ROLES) : names.reference(parent.thing);
    this.refer(table, words, chance.percent(7) ? respelled(chance, cells, parent.thing) : cells, parent, parent.key);
  }

  private addLookAlikes(table: Draft): void {
    const { chance, names } = this;
    const { rows } = table;
    const kinds = {
      measure: () => this.add(table, chance.pick(MEASURES), smallNumbers(chance, rows)),
      number: () => this.add(table, chance.pick(NUMBERS), smallNumbers(chance, rows)),
      absent: () => this.add(table, names.marked(chance.pick(ABSENT)), smallNumbers(chance, rows)),
      tally: () =>
        this.add(
          table,
          `${chance.pick(this.tables).thing} ${chance.pick(["count", "total", "limit"])}`,
          smallNumbers(chance, rows),
        ),
      ordinal: () =>
        this.add(
          table,
          chance.pick(["sort order", "row", "legacy id", "index"]),
          chance.shuffled(times(rows, (place) => place + 1)),
        ),
      grade: () =>
        this.add(
          table,
          chance.pick(["grade", "class", "band"]),
          times(rows, () => chance.pick(["A", "B", "C", "BA", "DE"])),
        ),
      price: () =>
        this.add(
          table,
          "price",
          times(rows, () => chance.below(99_999) / 100),
        ),
    };
    for (let left = chance.between(1, 4); left > 0; left--)
      kinds[chance.weighted({ measure: 8, number: 6, absent: 3, tally: 1, ordinal: 1, grade: 1, price: 2 })]();
  }

  /** A table with at most one row for each of another's. */
  private addDetails(parent: Entity): void {
    const keys = (parent.columns.get(parent.key) ?? []).filter(
      this.chance.percent(50) ? () => true : (_, place) => place < 2 || this.chance.percent(70),
    );
    const isSubtype = this.chance.percent(35);
    const thing = isSubtype
      ? this.chance.word(3)
      : `${parent.thing} ${this.chance.pick(["detail", "profile", "setting"])}`;
    const table = this.addTable(thing, keys.length);
    const key = this.refer(table, this.names.marked(parent.thing), keys, parent, parent.key) ?? "";
    this.addLookAlikes(table);
    if (isSubtype) this.entities.push({ ...table, key, alternates: [] });
  }

  private addJunction(first: Entity, second: Entity): void {
    const { chance } = this;
    const rows = Math.min(600, Math.ceil((first.rows * second.rows) / 3), 3 * first.rows);
    const places = chance.distinct(rows, () => chance.below(first.rows * second.rows));
    const table = this.addTable(`${first.thing} ${second.thing}`, rows);
    for (const parent of [first, second]) {
      const keys = parent.columns.get(parent.key) ?? [];
      const cells = places.map(
        (place) => keys[parent === first ? place % first.rows : Math.floor(place / first.rows)] ?? null,
      );
      this.refer(table, this.names.marked(parent.thing), cells, parent, parent.key);
    }
  }

  /** Rows that are numbered within their parent, and a table that has both parts: as a reference, or only by chance. */
  private addWeakEntity(parent: Entity): void {
    const { chance, names } = this;
    const [part, isFull, isJoin] = [
      chance.pick(["line", "slot", "stage", "unit"]),
      chance.percent(35),
      chance.percent(70),
    ];
    const owners = (parent.columns.get(parent.key) ?? []).slice(0, 150);
    const pairs = owners.flatMap((owner) =>
      times(isFull ? 4 : chance.between(1, 6), (place): Cell[] => [owner, place + 1]),
    );
    const drawn = times(chance.between(20, 400), () =>
      isJoin ? chance.pick(pairs) : [chance.pick(owners), chance.between(1, 4)],
    );
    const secondNames = [
      `${part} no`,
      isJoin ? chance.pick([`${part} no`, part, "part"]) : chance.pick([...MEASURES, ...NUMBERS]),
    ];
    const [weak, user] = [pairs, drawn].map((rows, turn) => {
      const table = this.addTable(`${parent.thing} ${turn === 0 ? part : "note"}`, rows.length);
      const first = this.refer(
        table,
        names.marked(parent.thing),
        rows.map(([owner = null]) => owner),
        parent,
        parent.key,
      );
      const second = this.add(
        table,
        secondNames[turn] ?? "",
        rows.map(([, number = null]) => number),
      );
      return { table: table.name, columns: [first ?? "", second ?? ""] };
    });
    if (isJoin && weak && user)
      this.foreignKeys.push({ ...user, referencedTable: weak.table, referencedColumns: weak.columns });
  }
}

/** Stores a schema's tables, typed as a reader would type them. */
export async function storeSchema({ tables }: Session, schema: Schema): Promise<Table[]> {
  const stored: Table[] = [];
  for (const { name, columns } of schema.tables) {
    const selected = [...columns].map(([column, cells]) => {
      const fits = (pattern: RegExp): boolean => cells.every((cell) => cell === null || pattern.test(String(cell)));
      const type = fits(/^(0|[1-9]\d*)$/) ? "bigint" : fits(/^(0|[1-9]\d*)(\.\d+)?$/) ? "double" : "varchar";
      return sql`unnest(from_json(${JSON.stringify(cells)}, '["varchar"]'))::${raw(type)} as ${ident(column)}`;
    });
    const keyed = sql`select *, ${name} as _source, row_number() over () as _key from (select ${joined(selected)})`;
    stored.push(await tables.write(keyed, { name }));
  }
  return stored;
}

/** A foreign key in one string, whatever the order of its columns. */
export function keyText({ table, columns, referencedTable, referencedColumns }: JoinSubject): string {
  return `${table} → ${referencedTable}: ${columns
    .map((column, place) => `${column} = ${referencedColumns[place]}`)
    .sort()
    .join(", ")}`;
}
