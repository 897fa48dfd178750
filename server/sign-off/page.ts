import { relative } from "node:path";
import { quotedList } from "@/core/words";
import { withDatabase } from "@/engine/session";
import { feedsOf, type NodeRecord, type RunRecord } from "../run-record";
import type { Studio } from "../studio";
import { changesSection, type Outlet, outletsOf } from "./changes";
import { decidedIn, decisionsSection } from "./decisions";
import { type Content, caution, type Html, html, moment, remark, section, table } from "./html";
import { intakeOf, intakeSections, mainPort, total } from "./intake";
import { measurementsOf, mergesOf, mergesSection } from "./merges";
import { STYLE } from "./style";

/** In the page itself, so that it still holds once the page is a file. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** One page that accounts for a run: what came in, what was done to it and by whom, what went out, and what is new. */
export async function signOffPage(studio: Studio, run: RunRecord, earlier: RunRecord | undefined): Promise<Html> {
  const { store } = studio;
  const intake = await withDatabase(store, (session) => intakeOf(run, store, session));
  const merges = await withDatabase(store, (session) => mergesOf(run, store, session));
  const decided = await decidedIn(run, studio);
  const rejected = total(intake.rejections, "rows");
  // A sum that lacks a part is worse than none.
  const isWhole = ![...run.nodes.values()].some(({ isCleared }) => isCleared);
  const figures = {
    "Rows in": isWhole && total(intake.sources, "rows") + rejected,
    Rejected: isWhole && rejected + total(intake.setAside, "rows"),
    "Duplicates found": isWhole && merges.length > 0 && total(merges, "duplicates"),
    "Rows out": isWhole && run.status === "done" && rowsAt(outletsOf(run)),
    Decisions: decided.decisions.length,
  };
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width">
<title>Sign-off: ${run.pipeline.name}</title>
${STYLE}
</head>
<body>
<main>
${heading(run)}
${cautions(run)}
<dl>${Object.entries(figures).map(([name, figure]) => html`<div><dt>${name}</dt><dd>${figure === false ? "—" : figure}</dd></div>`)}</dl>
${deliverySection(studio, run)}
${intakeSections(intake)}
${mergesSection(merges, await measurementsOf(run, store))}
${await changesSection(studio, run, earlier)}
${stepsSection(run)}
${decisionsSection(decided)}
</main>
<footer><span>Signed off by</span><span>Date</span><span>Signature</span></footer>
</body>
</html>
`;
}

function heading({ id, pipeline, revision, trigger, startedBy, startedAt, endedAt }: RunRecord): Content {
  const starter = trigger === "schedule" ? "the schedule" : startedBy;
  return html`<p class="remark">Delivery sign-off</p>
<h1>${pipeline.name}</h1>
<p class="remark">Run <code>${id}</code> of revision ${revision}, started by ${starter} on ${moment(startedAt)}${endedAt && `, ended ${moment(endedAt)}`}.</p>`;
}

function cautions({ status, request, nodes }: RunRecord): Content {
  const named = (test: (record: NodeRecord) => unknown): string =>
    quotedList([...nodes.values()].filter(test).map(({ node }) => node));
  const [cleared, pinned] = [named(({ isCleared }) => isCleared), named(({ step }) => step?.pinned)];
  return [
    status !== "done" &&
      `This run ${status === "failed" ? "failed" : "was cancelled"}, so the delivery is not complete.`,
    request.upTo && `It covers only the pipeline up to ${quotedList(request.upTo)}.`,
    !request.review && "It was run without review: no node could ask a question.",
    pinned && `An earlier result stood in for ${pinned}.`,
    cleared && `The results of ${cleared} have been cleared from the cache, so their figures are missing.`,
  ].map((text) => text && caution(text));
}

function rowsAt(outlets: readonly Outlet[]): number {
  return outlets.reduce((rows, { feeder, port }) => rows + (feeder.result?.outputs[port]?.rows ?? 0), 0);
}

function deliverySection({ config }: Studio, { nodes }: RunRecord): Content {
  const files = [...nodes.values()].flatMap(({ node, result }) =>
    (result?.receipts ?? []).map(({ path, digest }) => [
      relative(config.folder, path),
      node,
      html`<code>${digest}</code>`,
    ]),
  );
  return files.length > 0 && section("Files delivered", table(["File", "Node", "SHA-256"], files));
}

function stepsSection(run: RunRecord): Content {
  const records = [...run.nodes.values()];
  const lines = records.map((record) => {
    const { node, step, status, result } = record;
    const [firstInput = ""] = Object.keys(step?.spec.inputs ?? {});
    const feeds = feedsOf(run, record).slice(0, step?.inputs[firstInput]?.length ?? 0);
    const others = Object.entries(result?.outputs ?? {})
      .slice(1)
      .filter(([, { rows }]) => rows > 0);
    return [
      node,
      step?.spec.title,
      status === "cached" ? "reused" : status,
      feeds.length > 0 && feeds.every(({ feeder }) => feeder.result) && rowsAt(feeds),
      result?.outputs[mainPort(record)]?.rows,
      others.map(([port, { rows }]) => `${port}: ${rows.toLocaleString("en-US")}`).join(", "),
    ];
  });
  const notes = records.flatMap(({ node, error, result }) =>
    [...(error ? [error] : []), ...(result?.warnings ?? [])].map((text) => [node, text]),
  );
  return section(
    "Steps",
    table(["Node", "Type", "Status", "Rows in", "Rows out", "Other outputs"], lines),
    table(["Node", "Warning or error"], notes) ?? remark("There is no warning."),
  );
}
