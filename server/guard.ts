import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { parse as parseCookies, serialize as serializeCookie } from "cookie";
import { DELIVERY_PATH } from "@/core/grants";
import { digestText } from "@/engine/digest";

const SAFE_HEADERS = {
  "Content-Security-Policy": "frame-ancestors 'none'; base-uri 'none'; object-src 'none'; form-action 'self'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

const DELIVERY = new RegExp(`^${DELIVERY_PATH}($|[/?])`);

const A_YEAR = 365 * 24 * 3600;

export type Verdict =
  | { readonly kind: "admit" }
  /** It is for the delivery of zones, which has tokens of its own, and must go nowhere else. */
  | { readonly kind: "deliver" }
  /** The token came in the address. It moves to a cookie, and so out of the browser's history. */
  | { readonly kind: "sign-in"; readonly location: string }
  | { readonly kind: "refuse"; readonly status: 401 | 403; readonly message: string };

/** Stands before every route, Next's own files included. */
export class Guard {
  private readonly hosts: string[];
  /** Browsers share cookies between the ports of one host, so each studio's has its own name. */
  private readonly cookie: string;

  constructor(
    private readonly token: string,
    port: number,
    private readonly deliver: (request: IncomingMessage, response: ServerResponse) => void,
  ) {
    this.hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
    this.cookie = `sluice-${port}`;
  }

  judge({ headers, method, url = "/" }: Pick<IncomingMessage, "headers" | "method" | "url">): Verdict {
    const { host = "", origin, authorization, cookie = "" } = headers;
    if (!this.hosts.includes(host) || (origin !== undefined && origin !== `http://${host}`)) {
      return { kind: "refuse", status: 403, message: "The studio answers only its own pages, on its own address." };
    }
    if (DELIVERY.test(url)) return { kind: "deliver" };
    const address = URL.parse(`http://${host}${url}`);
    if (this.matches(authorization?.match(/^Bearer (.+)$/i)?.[1])) return { kind: "admit" };
    if (address && method === "GET" && this.matches(address.searchParams.get("token"))) {
      address.searchParams.delete("token");
      return { kind: "sign-in", location: address.href };
    }
    // A page on another port of this host is "same-site", so the browser sends the cookie with its requests too.
    const isEmbedded = headers["sec-fetch-site"] === "same-site" && headers["sec-fetch-dest"] !== "document";
    if (!isEmbedded && this.matches(parseCookies(cookie)[this.cookie])) return { kind: "admit" };
    return { kind: "refuse", status: 401, message: "Open the address that `sluice studio` printed, with its token." };
  }

  /** Answers the request itself, unless it is admitted. */
  admits(request: IncomingMessage, response: ServerResponse): boolean {
    const verdict = this.judge(request);
    for (const [name, value] of Object.entries(SAFE_HEADERS)) response.setHeader(name, value);
    if (verdict.kind === "sign-in") {
      const cookie = serializeCookie(this.cookie, this.token, {
        httpOnly: true,
        sameSite: "lax",
        path: "/",
        maxAge: A_YEAR,
      });
      response.writeHead(303, { Location: verdict.location, "Set-Cookie": cookie }).end();
    } else if (verdict.kind === "deliver") {
      this.deliver(request, response);
    } else if (verdict.kind === "refuse") {
      response.writeHead(verdict.status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${verdict.message}\n`);
    }
    return verdict.kind === "admit";
  }

  private matches(given: string | null | undefined): boolean {
    return !!given && timingSafeEqual(Buffer.from(digestText(given)), Buffer.from(digestText(this.token)));
  }
}
