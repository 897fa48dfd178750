import type { Sample } from "../../support/sample";

const ROWS = [
  { id: 1, full_name: "Dr. Ann Lee", phone: "020 7946 0958", email: "ann@EXAMPLE.com", country: "UK" },
  { id: 2, full_name: "Roy, Marie", phone: "+33 1 99 00 12 34", email: "marie@", country: "France" },
  { id: 3, full_name: "Tom Okafor", phone: "12", email: "tom@example.org", country: null },
];

export const sample: Sample = {
  type: "standardise-contacts",
  arrange: async ({ table }) => ({ inputs: { table: await table("people", ROWS, "id") } }),
};
