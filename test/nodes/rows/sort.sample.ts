import { salesSample } from "../../support/sales";

export const sample = salesSample("sort", (name) => ({ by: [{ column: name("item") }] }));
