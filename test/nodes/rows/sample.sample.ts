import { salesSample } from "../../support/sales";

export const sample = salesSample("sample", (name) => ({ size: 50, unit: "percent", within: [name("shop")] }));
