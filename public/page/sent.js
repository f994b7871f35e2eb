// Requests to a model as the user can read them: before they agree to one, and afterwards in the audit log.

import { button, callout, field, fill, form, h, reporting, toast } from "./dom.js";
import { t } from "./labels.js";
import { closePanel, openPanel } from "./panel.js";
import { api } from "./server.js";

const PLACEHOLDER = /(\[[A-Z]+_\d+\])/;
const LETTER = /[\p{L}\p{N}]/u;

/** `decide` answers the question with "Yes" or "No". */
export function showConsent(run, decide) {
  const draw = async () => {
    const request = h("div.br-stack.br-maskable", messages(await api("consent/preview", { run })));
    const words = h("input", { type: "text", maxLength: 200 });
    const mask = async (text) => {
      if (!text) return;
      const masked = messages(await api("consent/mask", { run }, "POST", { words: text }));
      masked.forEach((message, at) => (message.open = request.children[at]?.open));
      fill(request, masked);
      words.value = "";
      toast(t("“{text}” is now on the never-send list", { text }));
    };
    request.onclick = ({ target }) => target.matches("pre") && reporting(() => mask(chosenWords()));
    const answer = (reply) => () => {
      closePanel();
      return decide(reply);
    };
    return [
      h(
        "p",
        t(
          "This is the next request, exactly as the model will read it. Later ones may add other passages, masked in the same way.",
        ),
      ),
      h(
        "div.br-actions",
        button(t("Send it"), answer("Yes"), { kind: "primary" }),
        button(t("Do not send"), answer("No")),
      ),
      form(
        t("Mask"),
        () => mask(words.value.trim()),
        field(
          t("Mask more"),
          words,
          t("Click a word below, select several, or type them here. Privacy takes them off the list again."),
        ),
      ),
      request,
    ];
  };
  return openPanel(t("What will be sent"), draw, { ofChat: true });
}

/** What is selected or, after a plain click, the word under the pointer. */
function chosenWords() {
  const selection = getSelection();
  if (!selection.isCollapsed) return selection.toString().trim().replace(/\s+/g, " ");
  const text = selection.anchorNode?.data ?? "";
  let [start, end] = [selection.anchorOffset, selection.anchorOffset];
  const belongs = (at) => LETTER.test(text[at] ?? "") || /^\d[.,]\d$/.test(text.slice(at - 1, at + 2));
  while (belongs(start - 1)) start--;
  while (belongs(end)) end++;
  return text.slice(start, end);
}

export function showRequest(entry, back) {
  const draw = async () => {
    const { body } = await api("audit/request", { entry });
    const sent = JSON.parse(body);
    const asText = (content) => (typeof content === "string" ? content : content && JSON.stringify(content));
    const read = ({ role = "tool", content, tool_calls: calls = [], ...other }) => ({
      role,
      text:
        [asText(content), ...calls.map((call) => `${call.function.name} ${call.function.arguments}`)]
          .filter(Boolean)
          .join("\n") ||
        other.output ||
        JSON.stringify(other),
    });
    return [
      callout("note", h("span", t("Placeholders are marked. What they stand for was not in this request."))),
      messages((sent.messages ?? sent.input).map(read)),
      h("details", h("summary", t("The whole request, with its tools")), h("pre.br-sent", body)),
    ];
  };
  return openPanel(t("The request as it was sent"), draw, { back });
}

function messages(sent) {
  const roles = {
    system: t("Briefroom's instructions"),
    user: t("Your request"),
    assistant: t("The model's own words"),
  };
  const marked = (text) => text.split(PLACEHOLDER).map((part, at) => (at % 2 ? h("mark", part) : part));
  const holdsMaterial = ({ role, text }) => role !== "system" && /^<material>$/m.test(text);
  const isOpen = sent.some(holdsMaterial) ? holdsMaterial : ({ role }) => role !== "system";
  return sent.map((message) =>
    h(
      "details.br-message",
      { open: isOpen(message) },
      h("summary", roles[message.role] ?? t("A tool's result")),
      h(holdsMaterial(message) ? "pre.br-sent.br-material" : "pre.br-sent", marked(message.text)),
    ),
  );
}
