import type { IncomingMessage, ServerResponse } from "node:http";
import { unescape as unescapePath } from "node:querystring";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { messageOf } from "@/core/errors";
import { EXPORT_FORMATS } from "@/core/export-formats";
import { DELIVERY_FORMATS, DELIVERY_PATH, type Grant } from "@/core/grants";
import { folded, type Zone } from "@/core/zones";
import { digestText } from "@/engine/digest";
import { deliveredColumns } from "@/engine/zones/restrict";
import { type StreamRequest, streamZone } from "@/engine/zones/stream";
import { UseCaseZones } from "@/engine/zones/use-case";
import { TOO_MANY_WRONG_TOKENS, WrongTokens } from "../access/wrong-tokens";
import { attachment } from "../http";
import type { Studio } from "../studio";

const MOST_AT_ONCE = 32;
const MOST_FOR_A_TOKEN = 8;
const REVOCATION_CHECK_MS = 1000;
const STALLED_MS = 300_000;
/** The same whatever went wrong: the database's own words can quote a cell that the reader may not see. */
const FAILED = "The zone cannot be delivered now. Its owner can see why on the Zones page.";

/** Readers can ask for no filter, order or columns, so they cannot probe what is held back. */
const options = z.strictObject({ forMachines: z.stringbool().default(false) });

class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

interface Reader {
  readonly id: string;
  readonly maskKey: string;
  readonly grants: readonly Grant[];
}

/** Serves zones to the holders of read tokens. It stands beside the studio's routes, so a reader never gets to those. */
export class Delivery {
  private readonly zones: UseCaseZones;
  /** The token of each delivery that is under way. */
  private readonly open = new Map<ServerResponse, string>();
  private readonly wrongTokens = new WrongTokens();

  constructor(private readonly studio: Pick<Studio, "db" | "store" | "workspace">) {
    this.zones = new UseCaseZones(studio.workspace.root);
  }

  async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeader("Cache-Control", "no-store");
    try {
      const reader = await this.readerOf(request);
      if (request.method !== "GET") throw new Refusal(405, "A read token can only GET.");
      // Not through `URL`, which would resolve `..` in the path.
      const [pathname = "", ...query] = (request.url ?? "").split("?");
      const asked = options.safeParse(Object.fromEntries(new URLSearchParams(query.join("?"))));
      if (!asked.success) throw new Refusal(400, "The only parameter is forMachines, which is true or false.");
      const file = pathname.slice(DELIVERY_PATH.length + 1);
      if (file === "") return sendJson(response, 200, await this.listFor(reader));
      await this.send(reader, { ...(await this.requestFor(reader, file)), ...asked.data }, response);
    } catch (error) {
      // A delivery that has begun is broken off, so that no reader takes a part for the whole.
      if (response.headersSent) response.destroy();
      else if (error instanceof Refusal) sendJson(response, error.status, { message: error.message });
      else sendJson(response, 500, { message: FAILED });
    }
  }

  private async readerOf(request: IncomingMessage): Promise<Reader> {
    const hash = digestText(request.headers.authorization?.match(/^Bearer (.+)$/i)?.[1] ?? "");
    const token = await this.studio.db.readToken.findFirst({ where: { hash, revokedAt: null } });
    if (!token && this.wrongTokens.isTooMany(request)) throw new Refusal(429, TOO_MANY_WRONG_TOKENS);
    if (!token) throw new Refusal(401, "Send a read token that has not been revoked, as `Authorization: Bearer`.");
    return { ...token, grants: JSON.parse(token.grants) };
  }

  private async zoneOf({ zone: name, zoneId }: Grant): Promise<Zone | undefined> {
    const zone = await this.zones.find(name);
    return zone?.id === zoneId ? zone : undefined;
  }

  private async listFor({ grants }: Reader): Promise<object[]> {
    const listed: object[] = [];
    for (const grant of grants) {
      const zone = await this.zoneOf(grant);
      if (zone)
        listed.push({ name: zone.name, changedAt: zone.changedAt, columns: deliveredColumns(zone.columns, grant) });
    }
    return listed;
  }

  private async requestFor({ grants, maskKey }: Reader, file: string): Promise<Omit<StreamRequest, "forMachines">> {
    const format = DELIVERY_FORMATS.find((extension) => file.endsWith(`.${extension}`));
    if (!format) throw new Refusal(400, "Ask for ZONE.csv, ZONE.jsonl or ZONE.parquet.");
    const name = folded(unescapePath(file.slice(0, -format.length - 1)));
    const grant = grants.find(({ zone }) => folded(zone) === name);
    const zone = grant && (await this.zoneOf(grant));
    if (!grant || !zone) throw new Refusal(404, "This token has no such zone.");
    return { zone, format, terms: { ...grant, maskKey } };
  }

  private async send({ id }: Reader, request: StreamRequest, response: ServerResponse): Promise<void> {
    const { db, store } = this.studio;
    if (
      this.open.size >= MOST_AT_ONCE ||
      [...this.open.values()].filter((each) => each === id).length >= MOST_FOR_A_TOKEN
    ) {
      throw new Refusal(429, "Too many deliveries are under way. Try again when one has ended.");
    }
    this.open.set(response, id);
    const gone = new AbortController();
    response.once("close", () => gone.abort());
    const isLive = async (): Promise<boolean> => (await db.readToken.count({ where: { id, revokedAt: null } })) > 0;
    const watch = setInterval(
      async () => (await isLive().catch(() => false)) || response.destroy(),
      REVOCATION_CHECK_MS,
    );
    let fault: string | null = null;
    try {
      const stream = await streamZone(store, request, gone.signal);
      stream.once("error", (error) => {
        if (!gone.signal.aborted) fault = messageOf(error);
      });
      response.setTimeout(STALLED_MS, () => response.destroy());
      response.writeHead(200, {
        "Content-Type": EXPORT_FORMATS[request.format].mediaType,
        "Content-Disposition": attachment(`${request.zone.name}.${request.format}`),
      });
      await pipeline(stream, response);
    } catch (error) {
      if (!gone.signal.aborted) fault ??= messageOf(error);
      throw error;
    } finally {
      clearInterval(watch);
      this.open.delete(response);
      await db.readToken.updateMany({
        where: { id },
        data: { reads: { increment: 1 }, lastReadAt: new Date(), fault },
      });
    }
  }
}

function sendJson(response: ServerResponse, status: number, body: unknown): void {
  if (status === 401) response.setHeader("WWW-Authenticate", "Bearer");
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
}
