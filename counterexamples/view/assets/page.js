"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...document.querySelectorAll(selector)];

  // The history type in history.go describes this. Step 0 is the start.
  const { initial, steps, messages, statuses, fields, loop } = JSON.parse(byId("history").textContent);
  const last = steps.length;
  const maxListed = 200;

  const nodes = all("#network .node");
  const tokens = all("#network .token");
  const arrows = all("#diagram .message");
  const events = all("#diagram .event");
  const marks = all("#diagram [data-step]").map((mark) => [mark, Number(mark.dataset.step)]);

  // The model's registers get a column only if they ever hold something.
  const idle = new Map([["closed", "{}"], ["held", "[]"], ["alarm", "false"]]);
  const columns = [...new Set(fields.filter((f) => idle.get(f.name) !== f.text).map((f) => f.name))];

  // Strings among the children become text nodes, never markup.
  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }

  const rows = nodes.map((node) => element("tr", node.classList.contains("blamed") ? "blamed" : ""));
  const shown = []; // by node: the state in its row, unless the row shows a change
  let current = last;

  function statesAfter(step) {
    const states = [...initial];
    for (const s of steps.slice(0, step)) states[s.node] = s.after;
    return states;
  }

  const fieldOf = (state, name) => (state.fields ?? []).map((i) => fields[i]).find((f) => f.name === name);

  function cell(was, is, text) {
    const long = (text(is) + text(was)).length > 48 ? " long" : "";
    if (was === is) return element("td", long, text(is));
    return element("td", "changed" + long, element("del", "", text(was)), element("span", "", text(is)));
  }

  function showEntity(x, before, after) {
    const status = statuses[after.status];
    const statusCell = cell(statuses[before.status], status, (s) => s.name);
    statusCell.classList.add("status", status.colour);
    const fieldCells = columns.map((name) => cell(fieldOf(before, name), fieldOf(after, name), (f) => f?.text ?? ""));
    rows[x].replaceChildren(element("th", "", String(x)), statusCell, ...fieldCells);
    nodes[x].classList.remove(...statuses.map((s) => s.colour));
    nodes[x].classList.add(status.colour);
  }

  function showEntities() {
    const before = statesAfter(Math.max(current - 1, 0));
    const actor = steps[current - 1]?.node;
    statesAfter(current).forEach((state, x) => {
      if (x === actor || shown[x] !== state) showEntity(x, before[x], state);
      shown[x] = x === actor ? null : state;
      rows[x].classList.toggle("current", x === actor);
      nodes[x].classList.toggle("current", x === actor);
    });
    if (actor !== undefined) reveal(byId("entities"), rows[actor].firstChild, 30, 0);
  }

  function showMessages() {
    const inTransit = (m) => m.sent <= current && !(m.delivered <= current);
    messages.forEach((m, i) => {
      arrows[i].classList.toggle("future", m.sent > current);
      arrows[i].classList.toggle("transit", inTransit(m));
      arrows[i].classList.toggle("current", m.delivered === current);
      arrows[i].classList.toggle("sent", m.sent === current);
    });
    const waiting = messages.filter(inTransit).reverse();
    const arcs = new Set(waiting.map((m) => m.arc));
    for (const token of tokens) token.classList.toggle("present", arcs.has(Number(token.dataset.arc)));
    const items = waiting.slice(0, maxListed).map((m) =>
      element("li", m.sent === current ? "changed" : "", `${m.from} → ${m.to}: ${m.text} (sent in step ${m.sent})`));
    if (waiting.length > maxListed) items.push(element("li", "", `and ${waiting.length - maxListed} older ones`));
    byId("transit").replaceChildren(...items);
    byId("count").textContent = waiting.length || "nothing";
  }

  function showDiagram() {
    for (const [mark, step] of marks) {
      mark.classList.toggle("future", step > current);
      mark.classList.toggle("current", step === current);
    }
    if (current === 0) byId("timeline").scrollTop = 0;
    else reveal(byId("timeline"), events[current - 1].querySelector("path"), 100, 40);
  }

  // Scrolls one pane, and never the page, until a target lies within margins.
  function reveal(pane, target, vertical, horizontal) {
    const box = pane.getBoundingClientRect();
    const at = target.getBoundingClientRect();
    const excess = (low, high) => (low < 0 ? low : Math.max(high, 0));
    pane.scrollBy(
      horizontal && excess(at.left - box.left - horizontal, at.right - box.right + horizontal),
      excess(at.top - box.top - vertical, at.bottom - box.bottom + vertical));
  }

  function remark() {
    if (loop && current >= loop) return `steps ${loop} to ${last} repeat for ever`;
    return current === last && document.querySelector(".banner.violated") ? "the violation shows here" : "";
  }

  function showControls() {
    document.body.classList.toggle("ended", current === last);
    byId("slider").value = current;
    byId("position").textContent = `step ${current} of ${last}`;
    byId("remark").textContent = remark();
    byId("sentence").textContent = steps[current - 1]?.sentence ?? "Nothing has happened yet.";
    for (const [id, move] of Object.entries(moves)) byId(id).setAttribute("aria-disabled", move() === current);
  }

  function go(step) {
    current = step;
    showControls();
    showMessages();
    showEntities();
    showDiagram();
  }

  // By button: the step that it leads to. After a loop's last step comes its first.
  const moves = {
    first: () => 0,
    back: () => Math.max(current - 1, 0),
    next: () => (current < last ? current + 1 : loop || last),
    last: () => last,
  };
  const keys = new Map([
    ["Home", moves.first], ["ArrowLeft", moves.back], ["ArrowUp", moves.back],
    ["End", moves.last], ["ArrowRight", moves.next], ["ArrowDown", moves.next],
  ]);

  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", () => go(move()));
  byId("slider").addEventListener("input", (e) => go(Number(e.target.value)));
  byId("diagram").addEventListener("click", (e) => {
    const mark = e.target.closest("[data-step]");
    if (mark) go(Number(mark.dataset.step));
  });
  document.addEventListener("keydown", (e) => {
    if (!keys.has(e.key) || e.altKey || e.ctrlKey || e.metaKey || e.shiftKey) return;
    e.preventDefault();
    go(keys.get(e.key)());
  });

  const headings = ["node", "status", ...columns].map((name) => element("th", "", name));
  document.querySelector("#entities thead").append(element("tr", "", ...headings));
  document.querySelector("#entities tbody").append(...rows);
  go(last);
})();
