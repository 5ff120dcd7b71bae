import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { KEY, Notebook } from "../../../static/js/pages/scoreboard/notebook.js";
import { useFreshStorage } from "./memory-storage.js";

beforeEach(useFreshStorage);

function notebookWith(...shoes) {
  const notebook = new Notebook();
  for (const shoe of shoes) {
    notebook.startShoe();
    for (const hand of shoe.split(" ")) notebook.add(hand);
  }
  return notebook;
}

test("shoes outlast the page, and are a line each as text", () => {
  notebookWith("B P* T*^", "P^").startShoe();
  assert.equal(new Notebook().text, "B P* T*^\nP^\n");
});

test("undo takes back hands, and then the new shoe", () => {
  const notebook = notebookWith("B P", "T");
  const texts = [1, 2, 3, 4, 5].map(() => notebook.undo() ?? notebook.text);
  assert.deepEqual(texts, ["B P\n", "B P\n", "B\n", "", ""]);
});

test("two tabs keep each other's hands", () => {
  const [one, other] = [new Notebook(), new Notebook()];
  one.add("B");
  other.add("P");
  one.startShoe();
  other.startShoe();
  other.add("T");
  one.refresh();
  assert.deepEqual([one.text, one.shoes.length], ["B P\nT\n", 2]);
});

test("a hand joins no older shoe unless that was opened, and a deleted shoe can come back", () => {
  const notebook = notebookWith("B", "P");
  const deleted = notebook.remove(notebook.open.id);
  notebook.add("T");
  notebook.restore(deleted);
  notebook.reopen(notebook.shoes[0].id);
  notebook.add("B");
  assert.equal(notebook.text, "B B\nP\nT\n");
});

test("what is sound in damaged storage is kept", () => {
  const shoes = [null, { id: "1", hands: ["B"] }, { id: 1e300, hands: ["B"] }, { id: 2, hands: ["P", 7, "X", "B*"] }];
  localStorage.setItem(KEY, JSON.stringify({ open: {}, shoes }));
  const notebook = new Notebook();
  localStorage.setItem(KEY, "{not json");
  notebook.add("T");
  assert.equal(new Notebook().text, "P B* T\n");
});

test("with storage full, the hands last as long as the page and are stored once there is room", () => {
  const notebook = notebookWith("B");
  localStorage.setItem = () => assert.fail("full");
  notebook.add("P");
  notebook.add("P");
  assert.deepEqual([notebook.text, notebook.isKept], ["B P P\n", false]);
  delete localStorage.setItem;
  notebook.add("T");
  assert.deepEqual([new Notebook().text, notebook.isKept], ["B P P T\n", true]);
});
