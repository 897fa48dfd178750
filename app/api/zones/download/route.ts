import { studioFor } from "@/server/studio";
import { downloadZone } from "@/server/zones/files";

export function GET(request: Request): Promise<Response> {
  return downloadZone(studioFor(request), request);
}
