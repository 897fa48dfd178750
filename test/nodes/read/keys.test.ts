import { expect, test } from "vitest";
import { read } from "./reading";

test("a key from cells survives another order, separator, type and an added empty column", async () => {
  const before = await read("a.csv", "name,zip,paid\nAnn,10001,5\nBo,,7.5\n");
  const after = await read("a.csv", "Paid;new;zip;name\n1;x;02134;Cy\n7.5;;;Bo\n5;;10001;Ann\n");
  expect(after.types).not.toContain("BIGINT");
  expect(after.keys.slice(1).reverse()).toEqual(before.keys);
});

test("only identical rows share a key, and get a suffix", async () => {
  const { keys } = await read("a.csv", "a,b\nx,\n,x\nx,\n");
  expect(keys).toEqual([keys[0], expect.not.stringContaining(String(keys[0])), `${keys[0]}-2`]);
});

test("a declared key is the value as written", async () => {
  expect((await read("a.csv", "ID,b\n1.5,x\n2,y\n", { key: "id" })).keys).toEqual(["1.5", "2"]);
});

test.each([
  ["id,b\n1,x\n ,y\n", 'The key column "id" is blank in 1 row'],
  ["id,b\n7,x\n8,y\n7,z\n", 'The key column "id" has "7" in 2 rows'],
  ["no,b\n7,x\n", 'no key column "id". Its columns are "no" and "b"'],
])("a bad key fails the node: %j", async (content, message) => {
  await expect(read("a.csv", content, { key: "id" })).rejects.toThrow(message);
});

test("proposes the columns that could be the key, the likeliest first", async () => {
  const rows = Array.from({ length: 300 }, (_, n) => `p${n}@example.org,Ann ${n},${n}.25,${n % 299},C${n}\n`);
  const { reading } = await read("a.csv", `email,name,paid,order_no,customerId\n${rows.join("")}`);
  expect(reading.proposedKeys).toEqual(["customerId", "email"]);
});

test("warns when the columns are not the expected ones", async () => {
  const { said } = await read("a.csv", "id,E-mail,town\n1,x,y\n", { expect: ["fax", "id", "email"] });
  expect(said).toContain('has lost "fax"; has gained "town"; seems to have renamed "email" to "E-mail"');
});
