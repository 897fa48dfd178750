import { studioFor } from "@/server/studio";
import { downloadArrival } from "@/server/zones/files";

export async function GET(request: Request, context: { params: Promise<{ arrival: string }> }): Promise<Response> {
  return downloadArrival(studioFor(request), (await context.params).arrival);
}
