import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { defaultPayloadConverter, type Payload, type PayloadCodec } from "@temporalio/common";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const SEALED = Buffer.from("binary/encrypted");

/**
 * Seals every payload with the workspace's key. The local Temporal server has no password, so whoever reaches its port
 * must be able to neither read a payload nor forge one. Ours are all JSON or empty.
 */
export function sealingCodec(key: Buffer): PayloadCodec {
  function seal({ data }: Payload): Payload {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, key, nonce);
    const body = Buffer.concat([cipher.update(data ?? Buffer.alloc(0)), cipher.final()]);
    return { metadata: { encoding: SEALED }, data: Buffer.concat([nonce, cipher.getAuthTag(), body]) };
  }

  function open({ data }: Payload): unknown {
    try {
      const bytes = Buffer.from(data ?? []);
      const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
      decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      const text = Buffer.concat([
        decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)),
        decipher.final(),
      ]).toString();
      return text === "" ? undefined : JSON.parse(text);
    } catch {
      // A forgery reads as null. Throwing would let it stall the workflow that it was sent to.
      return null;
    }
  }

  return {
    encode: async (payloads) => payloads.map(seal),
    decode: async (payloads) => payloads.map((payload) => defaultPayloadConverter.toPayload(open(payload))),
  };
}
