import type { IncomingMessage, ServerResponse } from "node:http";
import { DISK_FULL, isDiskFull, plainMessageOf } from "@/core/errors";
import type { Visitor } from "@/core/people";
import type { Serving } from "@/engine/studio-config";
import type { Credentials } from "./credentials";
import { Judge, type Verdict } from "./judge";
import { signInPage } from "./sign-in-page";
import { Site } from "./site";
import { announce } from "./visitor";
import { WRONG_TOKEN_SECONDS } from "./wrong-tokens";

const SAFE_HEADERS = {
  "Content-Security-Policy": "frame-ancestors 'none'; base-uri 'none'; object-src 'none'; form-action 'self'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

const REVOCATION_CHECK_MS = 1000;
const FAILED = "The studio has failed. Its log says why.";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

interface Routes {
  readonly studio: Handler;
  /** The delivery of zones has tokens of its own, and its requests must go nowhere else. */
  readonly delivery: Handler;
}

/** Stands before every route, Next's own files included. */
export class Guard {
  private readonly site: Site;
  private readonly judge: Judge;
  private readonly hint: string;

  constructor(
    serving: Serving,
    credentials: Credentials,
    private readonly routes: Routes,
  ) {
    this.site = new Site(serving);
    this.judge = new Judge(this.site, credentials);
    this.hint = serving.team
      ? "Each person has their own token. An admin of this studio can give you one."
      : "The token is in the address that “sluice studio” printed when it started.";
  }

  async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(SAFE_HEADERS)) response.setHeader(name, value);
    try {
      const verdict = await this.judge.verdictOn(request);
      if (verdict.kind === "refuse") this.refuse(request, response, verdict);
      else if (verdict.kind === "deliver") await this.routes.delivery(request, response);
      else if (verdict.kind === "admit") await this.admit(request, response, verdict.visitor);
      else
        response
          .writeHead(303, { Location: verdict.location, "Set-Cookie": this.site.cookieFor(verdict.session) })
          .end();
    } catch (error) {
      if (response.destroyed) return;
      console.error(`Web server: ${plainMessageOf(error)}`);
      if (response.headersSent) response.destroy();
      else this.refuse(request, response, { status: 500, message: isDiskFull(error) ? DISK_FULL : FAILED });
    }
  }

  async admits(request: IncomingMessage): Promise<boolean> {
    return (await this.judge.verdictOn(request).catch(() => undefined))?.kind === "admit";
  }

  /** A long download or upload is broken off when its token or session ends. */
  private async admit(request: IncomingMessage, response: ServerResponse, visitor: Visitor): Promise<void> {
    if (response.destroyed) return;
    const watch = setInterval(async () => {
      const now = await this.judge.identify(request).catch(() => undefined);
      if (now?.role !== visitor.role && !response.writableFinished) response.destroy();
    }, REVOCATION_CHECK_MS);
    response.once("close", () => clearInterval(watch));
    announce(request, visitor);
    await this.routes.studio(request, response);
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
