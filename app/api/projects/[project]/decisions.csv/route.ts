import { decisionsAsCsv } from "@/server/decision-list";
import { respond } from "@/server/http";
import { currentStudio } from "@/server/studio";

export async function GET(_: Request, context: { params: Promise<{ project: string }> }): Promise<Response> {
  const { project } = await context.params;
  return respond(() => decisionsAsCsv(currentStudio(), project));
}
