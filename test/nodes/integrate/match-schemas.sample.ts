import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "match-schemas",
  async arrange({ table }) {
    const crm = await table("crm", [
      { town: "Leeds", mail: "ada@example.com" },
      { town: "York", mail: "bo@example.com" },
      { town: "Hull", mail: "cy@example.com" },
    ]);
    const shop = await table("shop", [
      { email: "bo@example.com", city: "York", orders: 3 },
      { email: "di@example.com", city: "Leeds", orders: 1 },
    ]);
    return { inputs: { sources: [crm, shop] } };
  },
};
