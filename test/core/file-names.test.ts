import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { exactPattern, extensionOf, numberedPath, stemOf } from "@/core/file-names";

test.each([
  ["north/Stock.v2.CSV", "north/Stock.v2", "csv", "north/Stock.v2-2.CSV"],
  ["stock.csv.GZ", "stock", "csv", "stock-2.csv.GZ"],
  ["v1.0/stock", "v1.0/stock", "", "v1.0/stock-2"],
  ["stock.gz", "stock", "", "stock-2.gz"],
])("the parts of %s", (file, ...parts) => {
  expect([stemOf(file), extensionOf(file), numberedPath(file, 2)]).toEqual(parts);
});

test("an exact pattern matches its own name and no longer one", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."a1 -_,*?[]{}()!+@|$^#&"), minLength: 1 }), (stem) => {
      const isMatch = picomatch(exactPattern(`${stem}.csv`));
      return isMatch(`${stem}.csv`) && !isMatch(`${stem}a.csv`);
    }),
  );
});
