import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { callWebhooks } from "@/activities/webhooks";
import { node, numbers } from "../support/toy-nodes";
import { toyStudio } from "../support/toy-studio";

test("the webhook hears once of each wait of a run and once of its failure, even if it is busy at first", async () => {
  const studio = await toyStudio();
  const heard: unknown[] = [];
  let requests = 0;
  const receiver = createServer(async (request, response) => {
    const body = await json(request);
    if (++requests > 1) heard.push(body);
    response.writeHead(requests > 1 ? 204 : 503).end();
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => studio.close().finally(() => receiver.close()));

  const project = await studio.project(
    numbers("a", [1, 3, 5]),
    node("review", "review", "a"),
    node("broken", "fail", "review"),
  );
  await studio.api.automation.set({
    projectId: project.projectId,
    schedule: null,
    webhook: `http://127.0.0.1:${receiver.address().port}/`,
  });
  const { id } = await project.run();
  await callWebhooks(studio.db, "https://sluice.example");
  await callWebhooks(studio.db, "https://sluice.example");
  const round = await project.round();
  await studio.api.inbox.answer({
    ...round,
    answers: round.questions.map(({ id }) => ({ question: id, answer: null })),
  });
  await project.round();
  await studio.settled(id, ["waiting"]);
  await callWebhooks(studio.db, "https://sluice.example");
  await studio.api.inbox.finish(await project.round());
  await studio.settled(id, ["failed"]);
  await callWebhooks(studio.db, "https://sluice.example");

  expect(heard).toMatchObject([
    { status: "waiting", run: id, nodes: ["review"], project: { name: "Toy" } },
    { status: "waiting", run: id, url: `https://sluice.example/projects/${project.projectId}` },
    { status: "failed", run: id, nodes: ["broken"] },
  ]);
});
