// The SPARQL section: an editor with the library's queries as examples.
"use strict";

const ROWS_SHOWN = 1000, CHARACTERS_SHOWN = 200000;
const SYNTAX = /(?<iri><[^\s<>"]*>)|(?<comment>#.*)|(?<string>"(?:[^"\\\n]|\\.)*")|(?<variable>[?$]\w+)|(?<name>[\w-]*:[\w-]*)|(?<keyword>[A-Za-z_]\w*)|(?<other>\s+|[^])/g;

function colourQuery() {
  const pieces = [...`${byId("query").value}\n`.matchAll(SYNTAX)].map((match) =>
    html("span", { class: Object.keys(match.groups).find((kind) => match.groups[kind]) }, match[0]));
  byId("query-colours").replaceChildren(html("span", {}, pieces));
}

function setQuery(text) {
  byId("query").value = text;
  colourQuery();
}

// A field for each parameter writes its value into the query's VALUES line, as a string literal.
function showExample({ text, parameters }) {
  setQuery(text);
  byId("parameters").replaceChildren(...Object.entries(parameters).map(([name, title]) => {
    const line = new RegExp(`^(\\s*VALUES \\?${name} \\{ ).*( \\})`, "m");
    const input = ({ target: { value } }) =>
      setQuery(byId("query").value.replace(line, (_, before, after) => before + (value ? JSON.stringify(value) : "UNDEF") + after));
    return html("label", { title }, `?${name}`, html("input", { input }));
  }));
}

async function showSparql() {
  if (byId("examples").length) return;
  const { queries } = await requestJson("queries");
  // Those that take parameters are an analyst's questions, and come first.
  const asks = (query) => Object.keys(query.parameters).length > 0;
  queries.sort((a, b) => asks(b) - asks(a));
  byId("examples").replaceChildren(...queries.map(({ name, question }) => html("option", { value: name }, question || name)));
  byId("examples").addEventListener("change", ({ target }) => showExample(queries[target.selectedIndex]));
  showExample(queries[0]);
}

function runQuery(accept) {
  const headers = { "Content-Type": "application/sparql-query", Accept: `${accept}, text/turtle` };
  return request("sparql", { method: "POST", headers, body: byId("query").value });
}

function solutionCell(variable, term) {
  if (!term) return "";
  if (term.type === "uri") return html("code", {}, term.value);
  const words = typeof term.value === "string" ? term.value : JSON.stringify(term.value);
  return variable === "document" ? html("a", { href: documentLink(words) }, words) : shortened(words, 600);
}

async function answerOf(response) {
  if (response.headers.get("Content-Type").startsWith("text/turtle")) {
    const turtle = await response.text();
    const size = turtle.length > CHARACTERS_SHOWN ? "The start of a graph" : "A graph";
    return [size, html("pre", { class: "scroll", tabindex: 0 }, turtle.slice(0, CHARACTERS_SHOWN))];
  }
  const { head, results, boolean } = await response.json();
  if (!results) return ["An answer", empty(boolean ? "Yes" : "No")];
  const rows = results.bindings.slice(0, ROWS_SHOWN).map((row) => head.vars.map((name) => solutionCell(name, row[name])));
  const size = counted(results.bindings.length, "row") + (results.bindings.length > ROWS_SHOWN ? `, ${ROWS_SHOWN} shown,` : "");
  return [size, rows.length ? table(head.vars, rows) : empty("No rows.")];
}

function setUpSparql() {
  byId("query").addEventListener("input", colourQuery);
  submitOnControlEnter(byId("query"));
  byId("query-form").addEventListener("submit", action(async () => {
    const started = performance.now();
    byId("query-status").textContent = "";
    byId("solutions").replaceChildren();
    const [size, answer] = await answerOf(await runQuery("application/sparql-results+json"));
    byId("query-status").textContent = `${size} in ${Math.round(performance.now() - started)} ms`;
    byId("solutions").replaceChildren(html("div", { class: "panel" }, answer));
    byId("solutions").scrollIntoView({ block: "nearest" });
  }));
  byId("query-download").addEventListener("click", action(async () => {
    const response = await runQuery("text/csv");
    await download(response, response.headers.get("Content-Type").startsWith("text/csv") ? "results.csv" : "results.ttl");
  }));
}
