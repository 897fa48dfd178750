import type { IncomingMessage } from "node:http";
import type { Visitor } from "@/core/people";

// How the guard tells Next's routes who is asking.

const HEADER = "x-sluice-visitor";

/** Whatever the client sent under this header is overwritten. */
export function announce(request: IncomingMessage, visitor: Visitor): void {
  request.headers[HEADER] = encodeURIComponent(JSON.stringify(visitor));
}

export function visitorIn(headers: Pick<Headers, "get">): Visitor {
  const announced = headers.get(HEADER);
  if (!announced) throw new Error("This request has not passed the guard.");
  return JSON.parse(decodeURIComponent(announced));
}
