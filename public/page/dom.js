// Building elements. Strings become text; only `rendered` takes HTML, and only what the server has made safe.

import { t } from "./labels.js";

const ICONS = {
  alert: "M12 9v4M12 17h.01M10.3 3.9 1.8 18a2 2 0 0 0 1.7 3h17a2 2 0 0 0 1.7-3L13.7 3.9a2 2 0 0 0-3.4 0z",
  back: "M15 5l-7 7 7 7",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  building: "M5 21V4h10v17M15 10h4v11M3 21h18M8.5 8h3M8.5 12h3M8.5 16h3",
  check: "M5 12.5l4.5 4.5L19 7.5",
  chevron: "M9 5l7 7-7 7",
  circle: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14z",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  folder: "M3 6h6l2 2.5h10V19H3z",
  info: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v5M12 8h.01",
  more: "M5 12h.01M12 12h.01M19 12h.01",
  pen: "M4 20l1-4L16 5l3 3L8 19z",
  retry: "M4 12a8 8 0 1 0 3-6.2L4 8.5M4 4v4.5h4.5",
  shield: "M12 3l8 3v6c0 4.5-3.3 7.7-8 9-4.7-1.3-8-4.5-8-9V6z",
  sliders: "M4 7h9M17 7h3M15 4.5v5M4 17h3M11 17h9M9 14.5v5",
  spinner: "M12 4a8 8 0 1 1-8 8",
  stop: "M7 7h10v10H7z",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};
const TOAST_MILLISECONDS = 7000;

/** h("button.br-primary", { onclick }, "Save"). Children that are false, null or empty are left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (tag === "button") node.type = "button";
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.includes("-") || name === "list") node.setAttribute(name, value);
    else node[name] = value;
  }
  return fill(node, ...content);
}

export function fill(node, ...content) {
  node.replaceChildren(...content.flat(Infinity).filter(Boolean));
  return node;
}

export function rendered(selector, html) {
  const node = Object.assign(h(selector), { innerHTML: html });
  // What may scroll sideways needs the focus for that.
  for (const wide of node.querySelectorAll(".br-table, pre")) wide.tabIndex = 0;
  return node;
}

/** Only a web address becomes a link. */
export const outsideLink = (url, text) =>
  /^https?:\/\//i.test(url) ? h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, text) : text;

export function icon(name) {
  return rendered(
    `span.br-icon.br-icon-${name}`,
    `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`,
  );
}

/** A button that is disabled while its action runs, and shows the action's error. */
export function button(label, action, { kind = "plain", symbol, ...attributes } = {}) {
  const node = h(`button.br-button.br-${kind}`, attributes, symbol && icon(symbol), label && h("span", label));
  node.onclick = async () => {
    // A disabled button would lose the keyboard's focus.
    if (node.ariaDisabled) return;
    node.ariaDisabled = true;
    await reporting(action);
    node.ariaDisabled = null;
  };
  return node;
}

export async function reporting(action) {
  try {
    await action();
  } catch (error) {
    toast(error.message, "error");
  }
}

/** `action` is a button in it. */
export function toast(text, kind = "info", action = null) {
  const stack =
    document.querySelector(".br-toasts") ?? document.body.appendChild(h("div.br-toasts", { role: "status" }));
  const note = stack.appendChild(h(`div.br-toast.${kind}`, { onclick: () => note.remove() }, text, action));
  setTimeout(() => note.remove(), kind === "info" && !action ? TOAST_MILLISECONDS / 2 : TOAST_MILLISECONDS);
}

export function field(label, control, hint) {
  control.setAttribute("aria-label", label);
  return h("label.br-field", h("b", label), control, hint && h("small", hint));
}

export function form(label, action, ...fields) {
  const submit = button(label, action, { kind: "primary" });
  // Enter in a field clicks the form's submit button.
  submit.type = "submit";
  return h("form.br-form", { onsubmit: (event) => event.preventDefault() }, fields, h("div.br-actions", submit));
}

/** Redraws `node`, and gives the focus back to the control that has taken the focused one's place. */
export function keepingFocus(node, redraw) {
  const controls = () => [...node.querySelectorAll("button, a, input, select, textarea, summary")];
  const at = controls().indexOf(document.activeElement);
  redraw();
  if (at >= 0 && !node.contains(document.activeElement))
    (controls()[at] ?? controls().at(-1))?.focus({ preventScroll: true });
}

export function select(options, value, attributes = {}) {
  const choices = options.map(([key, label]) => h("option", { value: key, selected: key === value }, label));
  return h("select", attributes, choices);
}

export const callout = (kind, ...content) =>
  h(
    `div.br-callout.${kind}`,
    kind === "error" ? { role: "alert" } : {},
    icon({ note: "info", supported: "check" }[kind] ?? "alert"),
    ...content,
  );

export async function copy(text) {
  // Browsers offer the clipboard only on localhost and over HTTPS.
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
  } else {
    const area = document.body.appendChild(h("textarea", { value: text }));
    area.select();
    document.execCommand("copy");
    area.remove();
  }
  toast(t("Copied"));
}
