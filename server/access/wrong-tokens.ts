import type { IncomingMessage } from "node:http";

export const MOST_WRONG_TOKENS = 20;
export const WRONG_TOKEN_SECONDS = 60;
export const TOO_MANY_WRONG_TOKENS = `That token is not valid, and more than ${MOST_WRONG_TOKENS} such have come from this address in a minute.`;

/**
 * Counts wrong tokens by the address that they came from, in fixed windows. Only a wrong token is ever held against the
 * count: behind a proxy everyone has one address, and a stranger must not be able to lock the others out.
 */
export class WrongTokens {
  private readonly counts = new Map<string, number>();
  private windowEnds = 0;

  /** Counts one, and says whether it is past the limit. */
  isTooMany({ socket: { remoteAddress = "" } }: IncomingMessage): boolean {
    if (Date.now() >= this.windowEnds) {
      this.counts.clear();
      this.windowEnds = Date.now() + WRONG_TOKEN_SECONDS * 1000;
    }
    const count = (this.counts.get(remoteAddress) ?? 0) + 1;
    this.counts.set(remoteAddress, count);
    if (count === MOST_WRONG_TOKENS + 1) console.error(`Too many wrong tokens are coming from ${remoteAddress}.`);
    return count > MOST_WRONG_TOKENS;
  }
}
