/** The folder of data. Everyone in it is invented. */
export const FILES = {
  "sources/crm.csv": `id,name,city,phone
1,Marta Okafor,Leeds,0113 496 0101
2,Jonas Brandt,York,01904 496 102
3,Priya Raman,Bath,01225 496 103
4,Tomas Ferreira,Hull,01482 496 104
5,Edith Lindqvist,Derby,01332 496 105
6,Omar Haddad,Luton,01582 496 206
`,
  "sources/shop.csv": `id,name,city,phone
11,Marta Okafor,Leeds,0113 496 0101
12,Jonas Brand,York,01904 496 102
13,P. Raman,Bath,
14,Thomas Ferreira,Hull,01482 496 104
15,Greta Lindqvist,Derby,01332 496 115
16,Noor Aziz,Exeter,01392 496 116
`,
};

export const STOCK = "item,stock\nbolt,4\nnut,9\n";

const read = { id: "sources", type: "read-folder", config: { path: "sources", keys: { crm: "id", shop: "id" } } };
const entities = { id: "entities", type: "resolve-entities", inputs: { records: "sources" }, config: { questions: 2 } };

/** With `write-file`, so that its output can be compared. */
function linking(path: string): object[] {
  return [read, entities, { id: "out", type: "write-file", inputs: { table: "entities.records" }, config: { path } }];
}

export const PIPELINE_FILE = { version: 1, name: "From the command line", nodes: linking("output/command.csv") };

export const CUSTOMERS = [
  ...linking("output/customers.csv"),
  { id: "golden", type: "golden-record", inputs: { records: "entities.records" }, config: { questions: 0 } },
  { id: "publish", type: "zone", inputs: { table: "golden" }, config: { name: "customers" } },
];

export const SIGN_OFF = [
  { id: "stock", type: "read-file", config: { path: "uploads:stock.csv" } },
  { id: "approve", type: "approve", inputs: { table: "stock" } },
  { id: "out", type: "write-file", inputs: { table: "approve" }, config: { path: "output/approved.csv" } },
];

export const DELIVERIES = [{ id: "raw", type: "read-raw", config: { source: "depot" } }];

export const SUBNETWORK = {
  id: "Signed off",
  type: "subnetwork",
  body: {
    inputs: ["table"],
    outputs: [{ name: "table", from: "approve" }],
    nodes: [{ id: "approve", type: "approve", inputs: { table: "$table" } }],
  },
};
