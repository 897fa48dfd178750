import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { DELIVERY_PATH } from "@/core/grants";
import { SIGN_IN_PATH, SIGN_OUT_PATH, type Visitor } from "@/core/people";
import type { Credentials, Session } from "./credentials";
import type { Site } from "./site";
import { TOO_MANY_WRONG_TOKENS, WrongTokens } from "./wrong-tokens";

const DELIVERY = new RegExp(`^${DELIVERY_PATH}($|[/?])`);
const MONITORED = /^\/api\/(health|metrics)($|\?)/;
const ONLY_MONITORING = "A monitoring token opens only /api/health and /api/metrics.";
const MOST_FORM_BYTES = 20_000;

export type Verdict =
  | { readonly kind: "admit"; readonly visitor: Visitor }
  | { readonly kind: "deliver" }
  | { readonly kind: "redirect"; readonly location: string; readonly session: Session }
  /** Without a `message`, no token was offered. A browser is asked for one, and goes on to `next`. */
  | { readonly kind: "refuse"; readonly status: number; readonly message?: string; readonly next?: string };

/** Decides what becomes of a request, and signs browsers in and out. */
export class Judge {
  private readonly wrongTokens = new WrongTokens();

  constructor(
    private readonly site: Site,
    private readonly credentials: Credentials,
  ) {}

  async verdictOn(request: IncomingMessage): Promise<Verdict> {
    const { headers, method, url = "/" } = request;
    const origin = this.site.originFor(headers);
    const address = origin && url.startsWith("/") && URL.parse(origin + url);
    if (!address)
      return { kind: "refuse", status: 403, message: "The studio answers only its own pages, on its own address." };
    if (DELIVERY.test(url)) return { kind: "deliver" };
    if (method === "POST" && url === SIGN_IN_PATH) return this.signInByForm(request, origin);
    if (method === "POST" && url === SIGN_OUT_PATH) return this.signOut(request, origin);

    const token = method === "GET" && !bearerOf(request) && address.searchParams.get("token");
    address.searchParams.delete("token");
    // The token moves to a cookie, and so out of the browser's history.
    if (token) return this.signIn(request, token, address);
    const visitor = await this.identify(request);
    if (!visitor)
      return bearerOf(request) ? this.wrongToken(request) : { kind: "refuse", status: 401, next: pathOf(address) };
    if (visitor.role === "monitor" && !(method === "GET" && MONITORED.test(url)))
      return { kind: "refuse", status: 403, message: ONLY_MONITORING };
    return { kind: "admit", visitor };
  }

  /** A proxy with a login of its own may add its bearer token to a browser's requests, so a session counts beside it. */
  async identify(request: IncomingMessage): Promise<Visitor | undefined> {
    const [token, secret] = [bearerOf(request), this.site.sessionIn(request.headers)];
    const bearer = token ? await this.credentials.ofToken(token) : undefined;
    return bearer ?? (secret ? this.credentials.ofSession(secret) : undefined);
  }

  private async signInByForm(request: IncomingMessage, origin: string): Promise<Verdict> {
    if (!(Number(request.headers["content-length"]) <= MOST_FORM_BYTES))
      return { kind: "refuse", status: 413, message: "That is too long to be a token.", next: "/" };
    const form = new URLSearchParams(await text(request));
    return this.signIn(request, form.get("token")?.trim() ?? "", ownPage(form.get("next") ?? "/", origin));
  }

  private async signIn(request: IncomingMessage, token: string, destination: URL): Promise<Verdict> {
    const visitor = await this.credentials.ofToken(token);
    const next = pathOf(destination);
    if (!visitor) return this.wrongToken(request, next);
    if (visitor.role === "monitor") return { kind: "refuse", status: 403, message: ONLY_MONITORING, next };
    return { kind: "redirect", location: destination.href, session: await this.credentials.startSession(token) };
  }

  private async signOut({ headers }: IncomingMessage, origin: string): Promise<Verdict> {
    const secret = this.site.sessionIn(headers);
    if (secret) await this.credentials.endSession(secret);
    return { kind: "redirect", location: `${origin}/`, session: { secret: "", seconds: 0 } };
  }

  private wrongToken(request: IncomingMessage, next?: string): Verdict {
    return this.wrongTokens.isTooMany(request)
      ? { kind: "refuse", status: 429, message: TOO_MANY_WRONG_TOKENS, next }
      : { kind: "refuse", status: 401, message: "That token is not valid. It may have been revoked or renewed.", next };
  }
}

function bearerOf({ headers }: IncomingMessage): string | undefined {
  return headers.authorization?.match(/^Bearer (.+)$/i)?.[1];
}

/** Where to go after signing in: the page that was wanted, if it is the studio's. */
function ownPage(wanted: string, origin: string): URL {
  const page = URL.parse(wanted, origin);
  return page?.href.startsWith(`${origin}/`) && page.pathname !== SIGN_IN_PATH ? page : new URL(origin);
}

function pathOf({ pathname, search }: URL): string {
  return pathname + search;
}
