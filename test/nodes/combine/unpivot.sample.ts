import { salesSample } from "../../support/sales";

export const sample = salesSample("unpivot", (name) => ({ columns: [name("units"), name("price")] }));
