import fc from "fast-check";
import { expect, test } from "vitest";
import { ROW_HEIGHT, scrollRange, TALLEST_ELEMENT } from "@/components/grid/geometry";
import { afterKey, HEADER, rectangleOf, type Selection } from "@/components/grid/selection";

test("the end of the scroll bar is the end of the rows, however many there are", () => {
  fc.assert(
    fc.property(fc.integer({ min: 100, max: 2e9 }), fc.integer({ min: 1, max: 2000 }), (rows, viewport) => {
      const { extent, scale } = scrollRange(rows, viewport);
      expect(extent).toBeLessThanOrEqual(TALLEST_ELEMENT);
      expect((extent - viewport) * scale + viewport).toBeCloseTo(rows * ROW_HEIGHT, 2);
    }),
  );
});

test("no keys take the selection outside the table, or stretch it over the headings", () => {
  const stroke = fc.record({
    key: fc.constantFrom("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "PageUp", "PageDown", "Home", "End"),
    far: fc.boolean(),
    extend: fc.boolean(),
  });
  const size = fc.record({ rows: fc.nat(30), columns: fc.integer({ min: 1, max: 5 }), pageRows: fc.constant(7) });
  fc.assert(
    fc.property(size, fc.array(stroke, { maxLength: 40 }), (table, strokes) => {
      let selection: Selection = { anchor: { row: HEADER, column: 0 }, focus: { row: HEADER, column: 0 } };
      for (const pressed of strokes) {
        selection = afterKey(selection, pressed, table);
        const { offset, limit, firstColumn, endColumn } = rectangleOf(selection);
        expect(offset >= 0 || (offset === HEADER && limit === 1)).toBe(true);
        expect(offset + limit).toBeLessThanOrEqual(table.rows);
        expect(firstColumn >= 0 && endColumn <= table.columns).toBe(true);
      }
    }),
  );
});
