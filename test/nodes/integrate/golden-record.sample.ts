import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "golden-record",
  async arrange({ table, name }) {
    const records = await table("records", [
      { entity: 1, from: "crm", street: "4 Mill St", spent: 10 },
      { entity: 1, from: "shop", street: "4 Mill Street", spent: 5 },
      { entity: 1, from: "news", street: "9 High Road", spent: null },
      { entity: 2, from: "crm", street: "n/a", spent: 1 },
      { entity: 2, from: "shop", street: "1 Elm Row", spent: 1 },
      { entity: 3, from: "crm", street: "2 Oak Way", spent: 7 },
      { entity: 3, from: "shop", street: "3 Ash Way", spent: 8 },
    ]);
    const known = await table("known", [{ entity: 2, street: "1 Elm Row" }]);
    const rules = [{ column: name("spent"), take: "sum" }];
    return { inputs: { records, known }, settings: { entity: name("entity"), source: name("from"), rules } };
  },
};
