/** A piece of a page. Only this module makes one, so a plain string can never be taken for markup. */
export class Html {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  get text(): string {
    return this.#text;
  }
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** Builds markup. Each `${value}` that is not itself `Html` becomes text. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Html {
  return new Html(parts.reduce((text, part, index) => text + render(values[index - 1]) + part));
}

function render(content: Content): string {
  if (content instanceof Html) return content.text;
  if (typeof content === "number") return content.toLocaleString("en-US");
  if (typeof content === "string") return content.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return content ? content.map(render).join("") : "";
}

export function section(title: string, ...body: Content[]): Html {
  return html`<section aria-label="${title}"><h2>${title}</h2>${body}</section>`;
}

export function remark(text: string): Html {
  return html`<p class="remark">${text}</p>`;
}

export function caution(text: string): Html {
  return html`<p class="caution">${text}</p>`;
}

const MOST_ROWS = 500;

/** Columns that hold numbers are set flush right. */
export function table(headings: readonly string[], rows: readonly (readonly Content[])[]): Content {
  if (rows.length === 0) return null;
  const kinds = headings.map((_, index) => (rows.some((row) => typeof row[index] === "number") ? "number" : "text"));
  const head = headings.map((heading, index) => html`<th scope="col" class="${kinds[index]}">${heading}</th>`);
  const body = rows
    .slice(0, MOST_ROWS)
    .map((row) => html`<tr>${row.map((cell, index) => html`<td class="${kinds[index]}">${cell}</td>`)}</tr>\n`);
  return [
    html`<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`,
    rows.length > MOST_ROWS &&
      remark(`These are the first ${MOST_ROWS} of ${rows.length.toLocaleString("en-US")} lines.`),
  ];
}

/** A bar whose length is a share from 0 to 1. */
export function bar(share: number): Html {
  return html`<svg class="bar" aria-hidden="true"><rect width="${(100 * (share || 0)).toFixed(1)}%" height="100%" rx="2"/></svg>`;
}

/** In UTC, since the page is read in other places than it is made. */
export function moment(date: Date): string {
  return `${date.toISOString().slice(0, 16).replace("T", " ")} UTC`;
}
