import type { Sample } from "../../support/sample";

const CITIES = ["New York", "new york", "New York", "NY", "Boston", "BOSTON", "Bostn", "Boston ", null];

export const sample: Sample = {
  type: "standardise-values",
  arrange: async ({ table, name }) => ({
    inputs: {
      table: await table(
        "places",
        CITIES.map((city, id) => ({ id, city })),
        "id",
      ),
    },
    settings: { column: name("city") },
  }),
};
