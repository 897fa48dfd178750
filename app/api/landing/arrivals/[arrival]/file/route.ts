import { currentStudio } from "@/server/studio";
import { downloadArrival } from "@/server/zones/files";

export async function GET(_request: Request, context: { params: Promise<{ arrival: string }> }): Promise<Response> {
  return downloadArrival(currentStudio(), (await context.params).arrival);
}
