// Renaming, moving and deleting files and folders, new folders, and the bin. Each change can be undone at once.

import { button, callout, field, form, h, icon, select, toast } from "./dom.js";
import { folderOf, nameOf } from "./file_controls.js";
import { dateAndTime, t } from "./labels.js";
import { openPanel } from "./panel.js";
import { announce, api } from "./server.js";

const inFolder = (folder, name) => (folder ? `${folder}/${name}` : name);

function done(text, { key }, where = {}) {
  const undo = async () => {
    await api("changes/undo", { ...where, key }, "POST");
    announce("files");
  };
  announce("files");
  toast(text, "info", button(t("Undo"), undo));
}

export async function moveInto(folder, path) {
  if (folder === folderOf(path) || folder === path) return;
  const change = await api("move", { path }, "POST", { destination: `${folder || "."}/` });
  done(t("Moved to {path}", { path: change.moved_to }), change);
}

/** Calls `leave` if the user agrees. */
export async function remove(path, where, leave) {
  if (!confirm(t("Move {path} to the bin?", { path }))) return;
  done(t("{path} is in the bin", { path }), await api("file", { ...where, path }, "DELETE"), where);
  await leave();
}

async function folderChoice(where, chosen, without) {
  const { folders } = await api("files", where);
  const possible = folders.filter((folder) => !`${folder}/`.startsWith(`${without}/`));
  return select([["", t("Top level")], ...possible.map((folder) => [folder, folder])], chosen);
}

/** `leave` is called with the new path, or with none if the entry was deleted; `back` is the way back without a change. */
export async function showRearranging(path, where, { isFolder, back, leave }) {
  const name = h("input", { type: "text", value: nameOf(path) });
  const ending = isFolder ? "" : (/\.[^.\s]+$/.exec(path)?.[0] ?? "").replace(/.*\/.*/, "");
  const draw = async () => {
    const folder = await folderChoice(where, folderOf(path), path);
    const save = async () => {
      const typed = name.value.trim();
      if (!typed || /[\\/]/.test(typed)) throw new Error(t("Enter a name, with no slash in it."));
      const destination = inFolder(folder.value, /\.[a-z]\w*$/i.test(typed) ? typed : typed + ending);
      if (destination === path) return back();
      const change = await api("move", { ...where, path }, "POST", { destination, exact: true });
      done(t("Moved to {path}", { path: change.moved_to }), change, where);
      await leave(change.moved_to);
    };
    const sheet = form(t("Save"), save, field(t("Name"), name), field(t("Folder"), folder));
    sheet.lastChild.append(button(t("Delete"), () => remove(path, where, leave), { symbol: "bin" }));
    return sheet;
  };
  await openPanel(t("Rename or move"), draw, { back });
  name.focus();
  name.setSelectionRange(0, name.value.length - ending.length);
}

export async function showNewFolder(back) {
  const name = h("input", { type: "text" });
  const draw = async () => {
    const folder = await folderChoice({}, "");
    const create = async () => {
      if (!name.value.trim()) throw new Error(t("Enter a name, with no slash in it."));
      const change = await api("folder", { path: inFolder(folder.value, name.value.trim()) }, "POST");
      done(t("Created the folder {path}", change), change);
      await back();
    };
    return form(t("Create"), create, field(t("Name"), name), field(t("Inside"), folder));
  };
  await openPanel(t("New folder"), draw, { back });
  name.focus();
}

export function showBin(back) {
  const draw = async () => {
    const items = await api("bin");
    if (!items.length) return h("p.br-empty", t("The bin is empty."));
    const restore = async ({ id }) => {
      toast(t("Restored {path}", await api("bin/restore", { item: id }, "POST")));
      announce("files");
    };
    const empty = async () => {
      if (!confirm(t("Erase {n} item for good?|Erase {n} items for good?", { n: items.length }))) return;
      await api("bin/erase", {}, "POST", { items: items.map(({ id }) => id) });
      announce("files");
    };
    const row = (item) =>
      h(
        "li.br-entry",
        h(
          "div.br-row",
          icon(item.is_folder ? "folder" : "file"),
          h("span", item.path, h("small.br-reason", dateAndTime(item.at))),
        ),
        button(t("Restore"), () => restore(item), { "aria-label": t("Restore {path}", item) }),
      );
    return [
      h("ul.br-tree", items.map(row)),
      callout("note", h("span", t("Nothing in the bin is searched. Chats that read a file keep what they read."))),
      h("div.br-actions", button(t("Empty the bin"), empty, { symbol: "bin" })),
    ];
  };
  return openPanel(t("Bin"), draw, { back, live: true });
}
