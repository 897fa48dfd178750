import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "pick-tables",
  async arrange({ table }) {
    const tables = [await table("staff", [{ name: "Ann" }, { name: "Bo" }]), await table("rooms", [{ room: 1 }])];
    return { inputs: { tables }, settings: { names: ["staff"] } };
  },
};
