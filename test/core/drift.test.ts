import { expect, test } from "vitest";
import { compareColumns, describeDrift } from "@/core/drift";

const columns = (...specs: string[]) => specs.map((spec) => ({ name: spec.split(":")[0], type: spec.split(":")[1] }));

test("another order is no drift", () => {
  expect(describeDrift(compareColumns(columns("a", "b"), columns("b", "a")))).toBeUndefined();
});

test("a rename is known by its name, or by its place and type", () => {
  const before = columns("id", "zip:text", "town", "fax:text", "phone_number");
  const after = columns("Phone No", "id", "postcode:text", "town", "joined:date");
  expect(compareColumns(before, after)).toEqual({
    lost: ["fax"],
    gained: ["joined"],
    renamed: [
      { from: "phone_number", to: "Phone No" },
      { from: "zip", to: "postcode" },
    ],
  });
});
