// A busy worker reads no messages, so the page stops a search by ending its worker.

const form = document.forms[0];
const output = form.querySelector("output");
/** @type {Worker | undefined} */
let worker;
let isBusy = false;

/** @param {string} text */
function show(text) {
  output?.replaceChildren(text);
}

function stop() {
  if (!isBusy) return;
  worker?.terminate();
  [worker, isBusy] = [undefined, false];
  show("Stopped.");
}

/** @param {MessageEvent<{ nodes?: number, error?: string, answer?: import("../matein.js").Answer }>} event */
function hear({ data: { nodes, error, answer } }) {
  isBusy = nodes !== undefined;
  const verdict = answer && [answer.verdict, answer.attacker, answer.moves, ...answer.pv].join(" ");
  show([verdict ?? error ?? `${nodes} nodes`, answer?.warning].filter(Boolean).join(". "));
}

form.onsubmit = (event) => {
  event.preventDefault();
  stop();
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = hear;
  const fields = new FormData(form);
  worker.postMessage({ position: fields.get("position"), within: Number(fields.get("within")) });
  isBusy = true;
};
form.querySelector("#stop")?.addEventListener("click", stop);
