import { studioFor } from "@/server/studio";
import { landFile } from "@/server/zones/files";

export async function PUT(
  request: Request,
  context: { params: Promise<{ source: string; path: string[] }> },
): Promise<Response> {
  const { source, path } = await context.params;
  return landFile(studioFor(request), source, path, request);
}
