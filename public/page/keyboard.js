// Reaching everything with a few keys.

const STOPS = "button, a[href], [data-claim]";
const STEPS = { ArrowRight: 1, ArrowLeft: -1 };
// F6 goes through these in turn: the message box, the last answer's buttons, the header, the chats and the panel.
const REGIONS = [
  () => document.getElementById("chat-input"),
  () =>
    [...document.querySelectorAll("briefroom-turn")]
      .at(-1)
      ?.querySelector(".br-question :is(input, button), .br-callout button, .br-tools button"),
  () => document.querySelector(".br-controls select"),
  () => document.querySelector("#thread-history a"),
  () => document.querySelector("#side-panel:not([hidden])"),
];
const WITHIN = ["#message-composer", "briefroom-turn", "#header", "[data-sidebar=sidebar]", "#side-panel"];

/** A briefing has a hundred citations. Tab stops at one of them, and the left and right arrows go to the others. */
export function withOneTabStop(node) {
  const stops = [...node.querySelectorAll(STOPS)];
  const stopAt = (chosen) => stops.forEach((stop) => (stop.tabIndex = stop === chosen ? 0 : -1));
  stopAt(stops[0]);
  node.addEventListener("keydown", (event) => {
    const at = stops.indexOf(event.target);
    const next = at >= 0 && !event.shiftKey && !event.altKey && stops[at + STEPS[event.key]];
    if (!next) return;
    event.preventDefault();
    stopAt(next);
    next.focus();
  });
  return node;
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "F6") return;
  event.preventDefault();
  const current = WITHIN.findIndex((region) => document.activeElement.closest(region));
  const order = REGIONS.map(
    (_, step) => (current + (event.shiftKey ? -step - 1 : step + 1) + 2 * REGIONS.length) % REGIONS.length,
  );
  order
    .map((at) => REGIONS[at]())
    .find((target) => target && !target.closest("[inert]"))
    ?.focus();
});
