import { html } from "./html";

/** The page is for paper and for mail, so it is always light and needs no other file. */
export const STYLE = html`<style>
  body { max-width: 56rem; margin: 2.5rem auto; padding: 0 1.5rem; color: #171c24; background: #fff; font: 13px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
  h1 { margin: 0; font-size: 1.6rem; }
  h2 { margin: 2rem 0 0.5rem; padding-bottom: 0.25rem; border-bottom: 2px solid #171c24; font-size: 1rem; break-after: avoid; }
  h3 { margin: 1rem 0 0.25rem; font-size: 0.85rem; break-after: avoid; }
  p { margin: 0.4rem 0; }
  code { font-size: 0.7rem; }
  table { width: 100%; margin: 0.5rem 0; border-collapse: collapse; font-variant-numeric: tabular-nums; }
  tr { break-inside: avoid; }
  th, td { min-width: 4.5rem; padding: 0.3rem 1rem 0.3rem 0; border-bottom: 1px solid #dfe3e8; text-align: left; vertical-align: baseline; white-space: pre-line; }
  th { color: #566170; font-size: 0.75rem; font-weight: 500; white-space: nowrap; }
  .number { text-align: right; white-space: nowrap; }
  time { white-space: nowrap; }
  .remark, dt { color: #566170; }
  .caution { padding: 0.5rem 0.75rem; border-left: 3px solid #8a5300; background: #fdf1d8; }
  .bar { width: 12rem; height: 0.5rem; fill: #0b6a86; }
  dl { display: flex; gap: 0.75rem; margin: 1.5rem 0; break-inside: avoid; }
  dl div { flex: 1; padding: 0.6rem 0.8rem; border: 1px solid #dfe3e8; border-radius: 6px; }
  dd { margin: 0; font-size: 1.3rem; font-weight: 600; }
  footer { display: flex; gap: 2rem; margin-top: 4.5rem; color: #566170; break-inside: avoid; }
  footer span { flex: 1; padding-top: 0.25rem; border-top: 1px solid #171c24; }
  @page { margin: 16mm; }
  @media print { body { margin: 0; padding: 0; } }
</style>`;
