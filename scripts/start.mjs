import { mkdirSync } from "node:fs";

// `npm start` is `sluice studio`, on the folder `data` unless it is given one: `npm start -- FOLDER [options]`.

const given = process.argv.slice(2);
const hasFolder = given[0] !== undefined && !given[0].startsWith("-");
if (hasFolder) process.chdir(process.env.INIT_CWD ?? ".");
else mkdirSync("data", { recursive: true });
process.argv.splice(2, 0, "studio", ...(hasFolder ? [] : ["data"]));
await import("../dist/sluice.js");
