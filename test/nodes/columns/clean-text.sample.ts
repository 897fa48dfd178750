import { salesSample } from "../../support/sales";

export const sample = salesSample("clean-text", (name) => ({ columns: [name("item")], letterCase: "title" }));
