import { dictionary } from "@/server/catalogue/dictionary";
import { respond } from "@/server/http";
import { studioFor } from "@/server/studio";

export function GET(request: Request): Promise<Response> {
  return respond(() => dictionary(studioFor(request), request));
}
