import { decisionsAsCsv } from "@/server/decision-list";
import { respond } from "@/server/http";
import { studioFor } from "@/server/studio";

export async function GET(request: Request, context: { params: Promise<{ project: string }> }): Promise<Response> {
  const { project } = await context.params;
  return respond(() => decisionsAsCsv(studioFor(request), project));
}
