// The Extract section: pasted text and dropped files.
"use strict";

const EXAMPLE = {
  date: "2024-03-04",
  text: `Brayford Names Quill Chief Executive

LEEDS, England - Brayford Ltd said it has appointed Nora Quill as chief executive, succeeding Tom Hale, who will retire on May 31.

Ms. Quill resigned as chief financial officer of Norvik Group Inc. on Friday. She led its $240 million expansion in Brazil.

"Nora knows this industry better than anyone," Mr. Hale said. Brayford denied that its chairman, Anders Holt, would step down.`,
};

async function extractOne(body, filename) {
  const parameters = new URLSearchParams(Object.entries({ filename, date: byId("date").value }).filter(([, value]) => value));
  const headers = { "Content-Type": filename ? "application/octet-stream" : "text/plain" };
  const keep = byId("keep").checked, extras = "include=relations,explanation";
  const answer = await requestJson(keep ? `documents?${parameters}` : `extract?${extras}&${parameters}`, { method: "POST", headers, body });
  const records = [];
  for (const record of answer.documents ?? [answer]) {
    if (!keep && !filename) record.id = "Pasted text";
    records.push(keep ? await requestJson(`${documentPath(record.id)}?${extras}`) : record);
  }
  return { records, errors: answer.errors ?? [] };
}

async function extractAll(inputs) {
  const results = byId("results"), status = byId("extract-status"), problems = [];
  const verb = byId("keep").checked ? "Stored" : "Read";
  results.replaceChildren();
  for (const { body, name } of inputs) {
    status.textContent = `Reading ${name ?? "the text"}…`;
    try {
      const { records, errors } = await extractOne(body, name);
      for (const record of records) results.append(listedView(record, results.children.length));
      problems.push(...errors);
    } catch (error) {
      problems.push(name && !error.message.startsWith(name) ? `${name}: ${error.message}` : error.message);
    }
  }
  status.textContent = `${verb} ${counted(results.children.length, "document")}.`;
  if (problems.length) throw new Error(problems.join("\n"));
  await checkHealth();
}

function setUpExtract() {
  const extractFiles = (files) => extractAll([...files].map((file) => ({ body: file, name: file.name })));
  byId("extract-form").addEventListener("submit", action(() => {
    if (!byId("text").value.trim()) throw new Error("Paste a text first, or try the example.");
    return extractAll([{ body: byId("text").value }]);
  }));
  submitOnControlEnter(byId("text"));
  byId("example").addEventListener("click", () => {
    byId("text").value = EXAMPLE.text;
    byId("date").value = EXAMPLE.date;
    byId("extract-form").requestSubmit();
  });
  byId("choose").addEventListener("click", () => byId("files").click());
  byId("files").addEventListener("change", action(async ({ target }) => {
    const done = extractFiles(target.files);
    target.value = ""; // so that the same file can be chosen again
    await done;
  }));
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!hasFiles(event)) return;
    location.hash = "#/extract";
    action(() => extractFiles(event.dataTransfer.files))(event);
  });
}
