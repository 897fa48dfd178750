import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "abbreviation-join",
  async arrange({ table, name }) {
    const rows = (...names: string[]) => names.map((text, id) => ({ id, name: text }));
    const left = await table("full", rows("Mechanical Engineering", "Political Science", "History", "Music"), "id");
    const right = await table("short", rows("ME", "MechEng", "Poli. Sci.", "Athl", "ME"), "id");
    return { inputs: { left, right }, settings: { column: name("name") } };
  },
};
