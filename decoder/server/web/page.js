const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map(node => [node.id, node]));

const featureNames = {
  LM0: "Language model", TranslationModel0: "Translation", LexicalReordering0: "Reordering", TranslationModel1: "Glue", LabelMismatch0: "Mismatches", Neural0: "Network",
  Distortion0: "Distortion", WordPenalty0: "Words", PhrasePenalty0: "Rules", UnknownWordPenalty0: "Unknown",
};

let pairs = [];
let shown; // the translation on display, while it matches the text
let request = new AbortController();

// element appends strings as text nodes, so nothing here is ever parsed as HTML.
function element(tag, properties, children = []) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children) node.append(child);
  return node;
}

// The server counts code points, so texts are held as arrays of them.
const cut = (letters, [start, end]) => letters.slice(start, end).join("");
const overlap = (a, b) => a[0] < b[1] && b[0] < a[1];
const number = (value, digits) => String(+value.toFixed(digits)).replace("-", "−");

async function call(path, options) {
  const response = await fetch(path, options).catch(() => { throw new Error("The server cannot be reached."); });
  const body = await response.json().catch(() => null); // a proxy's errors are not JSON
  if (response.ok && body) return body;
  const message = body?.error ?? `the server answered with status ${response.status}`;
  if (message.includes("API key")) ui.key.hidden = false;
  throw new Error(response.status === 429 ? "The server is busy (429). Try again in a moment." : `${message[0].toUpperCase()}${message.slice(1)}.`);
}

function edited() {
  request.abort();
  const { signal } = request = new AbortController();
  shown = null;
  ui.source.textContent = ui.text.value;
  ui.target.classList.add("stale");
  setTimeout(() => signal.aborted || translate(signal), 120);
}

async function translate(signal) {
  const q = ui.text.value, { source, target } = pairs[ui.pair.selectedIndex] ?? {};
  const body = JSON.stringify({ q, source, target, alternatives: 4, details: true, api_key: ui.key.value });
  const reply = q.trim() ? await call("translate", { method: "POST", headers: { "Content-Type": "application/json" }, body, signal }).catch(error => ({ error })) : {};
  if (signal.aborted) return;
  ui.error.textContent = reply.error?.message ?? "";
  ui.time.textContent = ui.unknown.textContent = ui.target.textContent = "";
  ui.target.classList.remove("stale");
  ui.details.hidden = !reply.details;
  if (!reply.details) return;
  ui.text.lang = ui.source.lang = source;
  ui.target.lang = target;
  ui.time.textContent = `${number(reply.milliseconds, 2)} ms`;
  ui.alternatives.replaceChildren(...reply.details.nbest.map(alternative));
  show(reply.details);
  if (document.activeElement === ui.text) followCaret();
}

function alternative(report, rank, [best]) {
  const features = Object.entries(featureNames).filter(([name]) => report.features[name]?.some(Boolean)).map(([name, label]) =>
    element("span", { title: name }, [`${label} `, element("data", {}, [report.features[name].map(v => number(v, 1)).join(" ")])]));
  return element("label", {}, [
    element("input", { type: "radio", name: "alternative", checked: rank === 0, onchange: () => shown && show(report) }),
    element("span", { className: "wording", dir: "auto", lang: ui.target.lang }, rank ? difference(report.text, best.text) : [report.text]),
    element("span", { className: "score" }, [report.score.toFixed(2).replace("-", "−")]),
    element("span", { className: "features" }, features),
  ]);
}

// difference stresses where text departs from best, and skips a long start that they share.
function difference(text, best) {
  const [a, b] = [text, best].map(t => t.split(/(\s+)/)), context = 16;
  let start = 0, end = a.length;
  while (start < end && a[start] === b[start]) start++;
  while (start < end && a[end - 1] === b[end - 1 + b.length - a.length]) end--;
  return [start > context ? "…" : "", cut(a, [Math.max(0, start - context), start]), element("b", {}, [cut(a, [start, end])]), cut(a, [end])];
}

function branch({ rule, target, children = [] }) {
  const [from, to] = rule.split(/ → (.*)/s);
  const box = element("div", { title: cut(shown.target, target) }, [element("bdi", {}, [from]), element("bdi", {}, [to])]);
  return element("li", {}, children.length ? [box, element("ul", {}, children.map(branch))] : [box]);
}

function show({ text, unknown, alignment, derivation = [] }) {
  const source = [...ui.text.value], copied = new Set(unknown);
  const phrases = alignment.phrases.map((p, id) => ({ ...p, id, unknown: copied.has(cut(source, p.source)) }));
  shown = { source, target: [...text], phrases, words: alignment.words, attention: alignment.attention };
  shown.fromTrees = derivation.length > 0 && /^\s*\(\S*\s*\(|^1\t/m.test(ui.text.value);
  shown.parts = divide();
  ui.rules.hidden = !derivation.length;
  ui.derivation.replaceChildren(...derivation.map(branch));
  markPhrases("source");
  markPhrases("target");
  ui.target.firstElementChild?.setAttribute("tabindex", 0);
  ui.unknown.textContent = copied.size ? `Unknown, so copied: ${[...copied].slice(0, 20).join(", ")}${copied.size > 20 ? "…" : ""}` : "";
  drawGrid(shown.parts[0] ?? []);
}

function belonging(node, phrase) {
  node.dataset.phrase = phrase.id;
  node.classList.toggle("unknown", phrase.unknown);
  return node;
}

const inOrder = (phrases, side) => phrases.toSorted((a, b) => a[side][0] - b[side][0]);

function markPhrases(side) {
  const marked = new DocumentFragment();
  let at = 0;
  for (const phrase of inOrder(shown.phrases, side)) {
    const start = Math.max(at, phrase[side][0]), end = phrase[side][1];
    if (start >= end) continue;
    marked.append(cut(shown[side], [at, start]), belonging(element("span", { tabIndex: -1 }, [cut(shown[side], [start, end])]), phrase));
    at = end;
  }
  marked.append(cut(shown[side], [at]));
  ui[side].replaceChildren(marked);
}

// divide groups the phrases into sentences of bounded length, because a grid grows with the square of its text.
function divide() {
  const parts = [], maxPhrases = 30;
  let end = 0;
  for (const phrase of inOrder(shown.phrases, "source")) {
    const gap = end && cut(shown.source, [end - 1, phrase.source[0]]);
    if (!parts.length || !shown.fromTrees && gap && /[.!?]\s|[。\n]/.test(gap) || parts.at(-1).length === maxPhrases) parts.push([]);
    parts.at(-1).push(phrase);
    end = Math.max(end, phrase.source[1]);
  }
  return parts;
}

// tokens splits phrases at spaces and at the edges of links, which keeps the words that have no link.
function tokens(phrases, links, side) {
  const edges = new Set(links.flatMap(link => link[side])), found = [];
  for (const phrase of inOrder(phrases, side)) {
    for (let i = phrase[side][0], word; i < phrase[side][1]; i++) {
      if (/\s/.test(shown[side][i])) word = null;
      else if (word && !edges.has(i)) word.span[1]++;
      else found.push(word = { phrase, span: [i, i + 1] });
    }
  }
  // In a tree, what lies between the linked words is mostly labels.
  return shown.fromTrees && side === "source" ? found.filter(({ span }) => links.some(link => overlap(link.source, span))) : found;
}

function drawGrid(part) {
  const links = shown.words.filter(link => part.some(phrase => overlap(phrase.source, link.source)));
  const columns = tokens(part, links, "target");
  const heat = new Map(shown.attention?.map(({ source, target, weight }) => [`${source[0]} ${target[0]}`, weight]));
  const heading = column => belonging(element("th", { scope: "col" }, [element("div", {}, [cut(shown.target, column.span)])]), column.phrase);
  const cell = (row, column) => {
    const aligned = links.some(link => overlap(link.source, row.span) && overlap(link.target, column.span));
    const node = element("td", aligned ? { className: "aligned", ariaLabel: "aligned", textContent: "●" } : {});
    if (shown.attention) {
      const weight = heat.get(`${row.span[0]} ${column.span[0]}`) ?? 0;
      node.style.setProperty("--heat", `${Math.round(100 * weight)}%`);
      return Object.assign(node, { title: `attention ${number(weight, 2)}`, className: `${node.className} heat` });
    }
    return row.phrase === column.phrase ? belonging(node, row.phrase) : node;
  };
  ui.grid.replaceChildren(
    element("thead", {}, [element("tr", {}, [element("td"), ...columns.map(heading)])]),
    element("tbody", {}, tokens(part, links, "source").map(row => element("tr", {}, [
      belonging(element("th", { scope: "row" }, [cut(shown.source, row.span)]), row.phrase), ...columns.map(column => cell(row, column)),
    ]))));
  ui.part.textContent = shown.parts.length > 1 ? `part ${shown.parts.indexOf(part) + 1} of ${shown.parts.length}; choose a phrase for its part` : "";
}

// link lights up a phrase wherever it appears, or none.
function link(id) {
  for (const node of document.querySelectorAll(".linked")) node.classList.remove("linked");
  for (const node of document.querySelectorAll(`[data-phrase="${id}"]`)) node.classList.add("linked");
}

// choose also brings the phrase into view, in the grid and in the other pane.
function choose(phrase, pane) {
  if (phrase) drawGrid(shown.parts.find(part => part.includes(phrase)));
  link(phrase?.id);
  const partner = pane.querySelector(".linked");
  if (partner) pane.scrollTop = partner.offsetTop - pane.clientHeight / 2;
}

function followCaret() {
  const caret = [...ui.text.value.slice(0, ui.text.selectionStart)].length;
  choose(shown?.phrases.find(({ source }) => source[0] <= caret && caret <= source[1]), ui.target);
}

// Looking through all the layers finds the phrases behind the textarea too.
document.onpointermove = document.onpointerdown = ({ clientX, clientY }) =>
  link(document.elementsFromPoint(clientX, clientY).find(node => node.dataset.phrase)?.dataset.phrase);

ui.target.addEventListener("focusin", ({ target }) => choose(shown?.phrases[target.dataset.phrase], ui.editor));
ui.target.onkeydown = event => { // the translation is one tab stop, however long it is
  const from = event.target, to = { ArrowLeft: from.previousElementSibling, ArrowRight: from.nextElementSibling }[event.key];
  if (!to?.dataset.phrase) return;
  event.preventDefault();
  ui.target.querySelector('[tabindex="0"]').tabIndex = -1;
  to.tabIndex = 0;
  to.focus();
};
ui.text.onclick = ui.text.onkeyup = followCaret;
ui.text.oninput = ui.key.oninput = ui.pair.onchange = edited;

try {
  const languages = await call("languages"), name = code => languages.find(l => l.code === code).name;
  pairs = languages.flatMap(({ code, targets }) => targets.map(target => ({ source: code, target })));
  ui.pair.replaceChildren(...pairs.map(({ source, target }) => new Option(`${name(source)} → ${name(target)}`)));
  edited(); // the browser may have restored some text
} catch (error) {
  ui.error.textContent = error.message;
}
