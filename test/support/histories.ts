import type { Client } from "@temporalio/client";
import { historyToJSON } from "@temporalio/common/lib/proto-utils";

/** A workflow's histories as JSON text, the first one first: it has another each time that it continues as new. */
export async function historiesOf(client: Client, workflowId: string) {
  const texts: string[] = [];
  let runId: string | undefined;
  do {
    const history = await client.workflow.getHandle(workflowId, runId).fetchHistory();
    texts.unshift(historyToJSON(history));
    runId = history.events?.[0]?.workflowExecutionStartedEventAttributes?.continuedExecutionRunId ?? undefined;
  } while (runId);
  return texts;
}

export function payloadsIn(history: string) {
  return [...history.matchAll(/"data": "([^"]+)"/g)].map(([, data = ""]) => Buffer.from(data, "base64"));
}

/** The highest that any of these histories reached, on each count that Temporal limits. */
export function peaksOf(histories: readonly string[]) {
  const peaks = { events: 0, bytes: 0, payloadBytes: 0, activities: 0, children: 0 };
  const reach = (count: keyof typeof peaks, value: number) => {
    peaks[count] = Math.max(peaks[count], value);
  };
  for (const history of histories) {
    const { events } = JSON.parse(history);
    reach("events", events.length);
    for (const { length } of payloadsIn(history)) reach("payloadBytes", length);
    let [activities, children] = [0, 0];
    for (const { eventType, workflowTaskStartedEventAttributes: task } of events) {
      if (/ACTIVITY_TASK_SCHEDULED/.test(eventType)) reach("activities", ++activities);
      if (/ACTIVITY_TASK_(COMPLETED|FAILED|TIMED_OUT|CANCELED)/.test(eventType)) activities--;
      if (/CHILD_WORKFLOW_EXECUTION_INITIATED/.test(eventType)) reach("children", ++children);
      if (/CHILD_WORKFLOW_EXECUTION_(COMPLETED|FAILED)/.test(eventType)) children--;
      reach("bytes", Number(task?.historySizeBytes ?? 0));
    }
  }
  return peaks;
}
