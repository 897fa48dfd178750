import { createHash, createPublicKey, createVerify, type KeyObject, verify } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { UserError } from "@/core/errors";

const LEAST_RSA_BITS = 2048;
/** EdDSA signs the message and not its digest, so the file has to be in memory. */
const MOST_EDDSA_BYTES = 2 ** 30;
const OVER_DIGEST = ["rsa", "rsa-pss", "ec"];
const OVER_MESSAGE = ["ed25519", "ed448"];

/** A public key or certificate in PEM form, checked, as the bare public key. */
export function checkedPublicKey(pem: string): string {
  if (pem.includes("PRIVATE KEY")) {
    throw new UserError(
      "That is a private key, which stays with the sender. Give the output of `openssl pkey -pubout`.",
    );
  }
  let key: KeyObject;
  try {
    key = createPublicKey(pem.trim());
  } catch {
    throw new UserError("The key cannot be read. Give it in PEM form, starting with -----BEGIN PUBLIC KEY-----.");
  }
  if (![...OVER_DIGEST, ...OVER_MESSAGE].includes(key.asymmetricKeyType ?? ""))
    throw new UserError("Give an RSA, ECDSA, Ed25519 or Ed448 key.");
  if ((key.asymmetricKeyDetails?.modulusLength ?? LEAST_RSA_BITS) < LEAST_RSA_BITS)
    throw new UserError(`An RSA key needs at least ${LEAST_RSA_BITS} bits.`);
  return key.export({ type: "spki", format: "pem" }).toString();
}

/** The SHA-256 of the key in DER form. */
export function keyFingerprint(pem: string): string {
  return createHash("sha256")
    .update(createPublicKey(pem).export({ type: "spki", format: "der" }))
    .digest("hex");
}

/** A signature file's bytes, or their base64 text, in base64. */
export function encodedSignature(content: Buffer): string {
  const text = content.toString("latin1").replace(/\s/g, "");
  return /^[A-Za-z0-9+/]{40,}={0,2}$/.test(text) ? text : content.toString("base64");
}

/** Why a file fails against a key and its detached signature, as a sentence; undefined if it passes. */
export async function signatureFault(path: string, pem: string, signature: string | null): Promise<string | undefined> {
  if (!signature) return "It has no signature, and its source has a public key.";
  const key = createPublicKey(pem);
  const isOverMessage = OVER_MESSAGE.includes(key.asymmetricKeyType ?? "");
  if (isOverMessage && (await stat(path)).size > MOST_EDDSA_BYTES)
    return "An Ed25519 or Ed448 signature can cover at most 1 GB. Sign larger files with an ECDSA or RSA key.";
  const bytes = Buffer.from(signature, "base64");
  const matches = isOverMessage
    ? await promisify(verify)(null, await readFile(path), key, bytes)
    : await matchesDigest(path, key, bytes);
  return matches
    ? undefined
    : "Its signature does not match: it was altered after it was signed, or signed with another key.";
}

async function matchesDigest(path: string, key: KeyObject, signature: Buffer): Promise<boolean> {
  const verifier = createVerify("sha256");
  await pipeline(createReadStream(path, { highWaterMark: 2 ** 20 }), verifier);
  return verifier.verify(key, signature);
}
