import { SIGN_IN_PATH } from "@/core/people";
import { html } from "../sign-off/html";

/** The colours of `app/globals.css`. Someone without a token gets none of the studio's files, so the page needs none. */
const STYLE = html`<style>
  html { color-scheme: light dark; }
  body { display: grid; place-items: center; min-height: 90dvh; margin: 0; color: light-dark(#171c24, #e7eaee); background: light-dark(#f5f6f8, #0f1216); font: 13px/1.5 system-ui, sans-serif; }
  form { display: grid; gap: 0.75rem; width: min(22rem, 80vw); padding: 1.5rem; border: 1px solid light-dark(#dfe3e8, #2c333d); border-radius: 8px; background: light-dark(#ffffff, #171b21); }
  h1 { display: flex; align-items: center; gap: 0.5rem; margin: 0 0 0.25rem; font-size: 18px; font-weight: 600; }
  p { margin: 0; }
  p, label { color: light-dark(#566170, #9da7b4); }
  label { display: grid; gap: 0.25rem; font-size: 12px; font-weight: 500; }
  input, button { box-sizing: border-box; height: 2rem; padding: 0 0.5rem; border-radius: 6px; font: 13px system-ui, sans-serif; }
  input { border: 1px solid light-dark(#b6bec9, #4b5563); background: none; }
  button { border: 0; color: light-dark(#ffffff, #06232c); background: light-dark(#0b6a86, #5bc0de); font-weight: 500; cursor: pointer; }
  :focus-visible { outline: 2px solid light-dark(#0b6a86, #5bc0de); outline-offset: 1px; }
  [role="alert"] { padding: 0.4rem 0.6rem; border-radius: 6px; color: light-dark(#b4232c, #ff8f8f); background: light-dark(#fde8e8, #3a1a1c); }
</style>`;

const LOGO = html`<svg width="24" height="24" aria-hidden="true"><rect width="24" height="24" rx="6" fill="#0b6a86"/><path d="M5 7c5 0 4 5 9 5M5 17c5 0 4-5 9-5M5 12h14" fill="none" stroke="#fff" stroke-width="2" stroke-linecap="round"/></svg>`;

interface SignIn {
  /** The path to go on to. */
  readonly next: string;
  /** How to come by a token. */
  readonly hint: string;
  readonly fault?: string;
}

export function signInPage({ next, hint, fault }: SignIn): string {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Sign in · Sluice</title>
<link rel="icon" href="data:,">
${STYLE}
<script>document.documentElement.style.colorScheme = localStorage.theme ?? "";</script>
<main>
  <form method="post" action="${SIGN_IN_PATH}">
    <h1>${LOGO} Sign in to Sluice</h1>
    ${fault && html`<p role="alert">${fault}</p>`}
    <label>Your token <input name="token" type="password" autocomplete="current-password" required autofocus></label>
    <input name="next" type="hidden" value="${next}">
    <button>Sign in</button>
    <p>${hint}</p>
  </form>
</main>
</html>`.text;
}
