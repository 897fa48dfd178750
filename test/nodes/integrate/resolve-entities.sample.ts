import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "resolve-entities",
  async arrange({ table }) {
    const crm = [
      { id: "1", name: "Ada Quill", email: "ada@example.org", born: "1980-02-03" },
      { id: "2", name: "Bram Tolley", email: "bram@example.org", born: "1975-11-30" },
      { id: "3", name: "Cleo Marsh", email: "cleo@example.org", born: "1992-06-14" },
    ];
    const shop = [
      { id: "1", name: "Dov Arkwright", email: "dov@example.org", born: "1961-09-09" },
      { id: "2", name: "Ada Quil", email: "ada@example.org", born: "1980-02-03" },
      { id: "3", name: "MARSH, Cleo", email: "cleo@example.org", born: "14/06/1992" },
    ];
    return { inputs: { records: [await table("crm", crm, "id"), await table("shop", shop, "id")] } };
  },
};
