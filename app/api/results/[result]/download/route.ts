import { download } from "@/server/results/download";
import { studioFor } from "@/server/studio";

export async function GET(request: Request, context: { params: Promise<{ result: string }> }): Promise<Response> {
  return download(studioFor(request), (await context.params).result, request);
}
