import { download } from "@/server/results/download";
import { currentStudio } from "@/server/studio";

export async function GET(request: Request, context: { params: Promise<{ result: string }> }): Promise<Response> {
  return download(currentStudio(), (await context.params).result, request);
}
