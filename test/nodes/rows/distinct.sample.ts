import { salesSample } from "../../support/sales";

export const sample = salesSample("distinct", (name) => ({ columns: [name("shop")] }));
