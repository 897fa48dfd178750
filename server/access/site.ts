import type { IncomingHttpHeaders } from "node:http";
import { parse as parseCookies, serialize as serializeCookie } from "cookie";
import { LOOPBACK, type Serving, studioOrigin, urlHost } from "@/engine/studio-config";
import type { Session } from "./credentials";

/** The names that the studio answers to, and its cookie. No forwarded header is believed: the public URL says it all. */
export class Site {
  private readonly hosts: string[];
  private readonly cookie: string;
  private readonly isSecure: boolean;

  constructor(private readonly serving: Serving) {
    const { protocol, host, port } = new URL(studioOrigin(serving));
    // A proxy may pass the public host on, or name the address that it forwards to.
    const direct = [LOOPBACK, "localhost", urlHost(serving.team?.listen ?? LOOPBACK)];
    this.hosts = [host, ...direct.map((name) => new URL(`http://${name}:${serving.port}`).host)];
    this.isSecure = protocol === "https:";
    // Browsers share cookies between the ports of one host. The prefix keeps a sibling domain from setting this one.
    this.cookie = `${this.isSecure ? "__Host-" : ""}sluice-${port}`;
  }

  /** The origin of the studio's own pages, for a request that names neither a foreign host nor a foreign origin. */
  originFor({ host = "", origin }: IncomingHttpHeaders): string | undefined {
    const own = this.serving.team?.origin ?? `http://${host}`;
    const named = host.toLowerCase().replace(this.isSecure ? /:443$/ : /:80$/, "");
    return [host, named].some((name) => this.hosts.includes(name)) && (origin ?? own) === own ? own : undefined;
  }

  sessionIn(headers: IncomingHttpHeaders): string | undefined {
    // A page on another port of this host is "same-site", so the browser sends the cookie with its requests too.
    const isEmbedded = headers["sec-fetch-site"] === "same-site" && headers["sec-fetch-dest"] !== "document";
    return isEmbedded ? undefined : parseCookies(headers.cookie ?? "")[this.cookie];
  }

  cookieFor({ secret, seconds: maxAge }: Session): string {
    return serializeCookie(this.cookie, secret, {
      httpOnly: true,
      secure: this.isSecure,
      sameSite: "lax",
      path: "/",
      maxAge,
    });
  }
}
