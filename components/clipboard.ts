import copy from "copy-to-clipboard";
import { toast } from "sonner";

/** Says whether it could. A page that came without TLS has no `navigator.clipboard`, and must copy too. */
export async function copyText(text: string): Promise<boolean> {
  const isCopied = await copy(text, { format: "text/plain" });
  if (!isCopied) toast.error("The browser did not allow copying.");
  return isCopied;
}
