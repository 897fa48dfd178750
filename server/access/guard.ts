import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { messageOf } from "@/core/errors";
import { DELIVERY_PATH } from "@/core/grants";
import { SIGN_IN_PATH, SIGN_OUT_PATH, type Visitor } from "@/core/people";
import type { Serving } from "@/engine/studio-config";
import type { Credentials, Session } from "./credentials";
import { signInPage } from "./sign-in-page";
import { Site } from "./site";
import { announce } from "./visitor";
import { TOO_MANY_WRONG_TOKENS, WRONG_TOKEN_SECONDS, WrongTokens } from "./wrong-tokens";

const SAFE_HEADERS = {
  "Content-Security-Policy": "frame-ancestors 'none'; base-uri 'none'; object-src 'none'; form-action 'self'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

const DELIVERY = new RegExp(`^${DELIVERY_PATH}($|[/?])`);
const MONITORED = /^\/api\/(health|metrics)($|\?)/;
const ONLY_MONITORING = "A monitoring token opens only /api/health and /api/metrics.";
const MOST_FORM_BYTES = 20_000;
const REVOCATION_CHECK_MS = 1000;

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

interface Routes {
  readonly studio: Handler;
  /** The delivery of zones has tokens of its own, and its requests must go nowhere else. */
  readonly delivery: Handler;
}

type Verdict =
  | { readonly kind: "admit"; readonly visitor: Visitor }
  | { readonly kind: "deliver" }
  | { readonly kind: "redirect"; readonly location: string; readonly session: Session }
  /** Without a `message`, no token was offered. A browser is asked for one, and goes on to `next`. */
  | { readonly kind: "refuse"; readonly status: number; readonly message?: string; readonly next?: string };

/** Stands before every route, Next's own files included. */
export class Guard {
  private readonly site: Site;
  private readonly wrongTokens = new WrongTokens();
  private readonly hint: string;

  constructor(
    serving: Serving,
    private readonly credentials: Credentials,
    private readonly routes: Routes,
  ) {
    this.site = new Site(serving);
    this.hint = serving.team
      ? "Each person has their own token. An admin of this studio can give you one."
      : "The token is in the address that “sluice studio” printed when it started.";
  }

  async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(SAFE_HEADERS)) response.setHeader(name, value);
    try {
      const verdict = await this.judge(request);
      if (verdict.kind === "refuse") this.refuse(request, response, verdict);
      else if (verdict.kind === "deliver") await this.routes.delivery(request, response);
      else if (verdict.kind === "admit") await this.admit(request, response, verdict.visitor);
      else
        response
          .writeHead(303, { Location: verdict.location, "Set-Cookie": this.site.cookieFor(verdict.session) })
          .end();
    } catch (error) {
      if (response.destroyed) return;
      console.error(`Web server: ${messageOf(error)}`);
      if (response.headersSent) response.destroy();
      else this.refuse(request, response, { status: 500, message: "The studio has failed. Its log says why." });
    }
  }

  async admits(request: IncomingMessage): Promise<boolean> {
    return (await this.judge(request).catch(() => undefined))?.kind === "admit";
  }

  private async judge(request: IncomingMessage): Promise<Verdict> {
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
  private async identify(request: IncomingMessage): Promise<Visitor | undefined> {
    const [token, secret] = [bearerOf(request), this.site.sessionIn(request.headers)];
    const bearer = token ? await this.credentials.ofToken(token) : undefined;
    return bearer ?? (secret ? this.credentials.ofSession(secret) : undefined);
  }

  /** A long download or upload is broken off when its token or session ends. */
  private async admit(request: IncomingMessage, response: ServerResponse, visitor: Visitor): Promise<void> {
    if (response.destroyed) return;
    const watch = setInterval(async () => {
      const now = await this.identify(request).catch(() => undefined);
      if (now?.role !== visitor.role && !response.writableFinished) response.destroy();
    }, REVOCATION_CHECK_MS);
    response.once("close", () => clearInterval(watch));
    announce(request, visitor);
    await this.routes.studio(request, response);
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

  private refuse(
    { headers }: IncomingMessage,
    response: ServerResponse,
    { status, message, next }: Omit<Verdict & { kind: "refuse" }, "kind">,
  ): void {
    const isPage = next !== undefined && headers.accept?.includes("text/html");
    if (status === 401) response.setHeader("WWW-Authenticate", "Bearer");
    if (status === 429) response.setHeader("Retry-After", WRONG_TOKEN_SECONDS);
    response
      .writeHead(status, {
        "Content-Type": `text/${isPage ? "html" : "plain"}; charset=utf-8`,
        "Cache-Control": "no-store",
      })
      .end(
        isPage ? signInPage({ next, hint: this.hint, fault: message }) : `${message ?? `Send a token. ${this.hint}`}\n`,
      );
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
