// Passes answers to the checker, and shows what it says. A choice's verdicts come with the page.
import { startEditor } from "./editor.js";
import { log, remember } from "./progress.js";
import { python, startPython } from "./python.js";
import { load, save } from "./store.js";

export const WAITING = {
  status: "waiting",
  message: "One moment… The first time, Python has to load.",
};

// An exercise with much data has the address of that, in place of the data itself.
async function ask(name, packed, ...rest) {
  try {
    if (!packed.endsWith(".packed")) return await python(name, packed, ...rest);
    const { body } = await fetch(packed);
    const fetched = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).text();
    return await python(name, fetched, ...rest);
  } catch ({ message }) {
    return { status: "unattempted", message };
  }
}

function element(name, textContent, translate = true) {
  return Object.assign(document.createElement(name), { textContent, translate });
}

// The checker writes plain text, in which `backticks` mark code.
function paragraph({ heading, message }) {
  const line = element("p", "");
  if (heading) line.append(element("b", heading), " ");
  for (const part of message.split(/(`[^`]+`)/)) {
    line.append(/^`.+`$/s.test(part) ? element("code", part.slice(1, -1), false) : part);
  }
  return line;
}

export function showVerdict(form, verdict) {
  const said = verdict.message || verdict.heading ? [paragraph(verdict)] : [];
  if (verdict.printed) said.push(element("pre", verdict.printed, false));
  form.querySelector(".verdict").replaceChildren(...said);
  form.dataset.status = verdict.status;
}

function discloses(button, part) {
  button.addEventListener("click", () => {
    button.ariaExpanded = !part.toggleAttribute("hidden");
  });
}

export function startWorking(form) {
  const { practice, key = practice, packed } = form.dataset;
  const pad = form.nextElementSibling;
  discloses(form.querySelector(".work"), pad);
  const editor = pad.querySelector("textarea");
  editor.value = load(key).working ?? "";
  startEditor(editor);
  pad.addEventListener("input", () => save(key, { working: editor.value }));
  pad.addEventListener("submit", async (event) => {
    event.preventDefault();
    showVerdict(pad, WAITING);
    showVerdict(pad, await ask("run_code", packed, editor.value));
  });
}

// A row of choices is read and set like a box. Its word may have been typed, in version 0.2.0.
function asField(field) {
  if (!field.matches(".choice")) return field;
  return {
    get value() {
      return field.querySelector(":checked")?.value ?? "";
    },
    set value(typed) {
      const word = typed
        .replace(/["'“”‘’]/g, "")
        .trim()
        .toLowerCase();
      for (const radio of field.querySelectorAll("input")) {
        radio.checked = radio.value.toLowerCase() === word;
      }
    },
  };
}

function startExercise(form) {
  const { practice, key = practice, version, packed } = form.dataset;
  const find = (selector) => form.querySelector(selector);
  const fields = [...form.querySelectorAll(".boxes input, textarea, .choice")].map(asField);
  const options = form.querySelectorAll(".options button");
  const editor = find("textarea");
  const hints = JSON.parse(form.dataset.hints);
  let latest;
  let unaided = !load(key).aided;
  function noteAid() {
    unaided = false;
    if (practice) save(key, { aided: true });
  }
  form.addEventListener("click", ({ target }) => {
    if (target.matches(".hint, .reveal")) noteAid();
  });

  function show(verdict, typed) {
    showVerdict(form, verdict);
    for (const option of options) option.ariaPressed = option.value === typed[0];
  }

  function judge(typed, option) {
    if (option) return JSON.parse(option.dataset.verdict);
    show(WAITING, typed);
    if (editor) return ask("run_code", packed, editor.value, editor.dataset.answer);
    return ask("check_boxes", packed, typed);
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const option = options.length ? event.submitter : undefined;
    const typed = (option ? [option] : fields).map(({ value }) => value);
    latest = typed;
    save(key, { typed });
    const verdict = await judge(typed, option);
    if (latest === typed) show(verdict, typed);
    if (latest === typed) save(key, { verdict, version });
    remember(verdict, unaided);
    if (verdict.entry) noteAid();
    if (verdict.status === "right") save(key, { solved: version });
  });

  form.addEventListener("input", () => {
    latest = fields.map(({ value }) => value);
    save(key, { typed: latest, verdict: null });
    if (form.dataset.status === "waiting") find(".verdict").replaceChildren();
    form.dataset.status = "edited";
    startPython().catch(() => {}); // a head start; a check will report any failure
  });

  find(".hint")?.addEventListener("click", ({ currentTarget: button }) => {
    if (!hints.length) return;
    find(".hints").append(paragraph({ heading: "Hint.", message: hints.shift() }));
    button.textContent = hints.length ? "Another hint" : "No more hints";
    button.ariaDisabled = !hints.length;
  });

  find(".restore")?.addEventListener("click", () => {
    const edited = editor.value !== editor.defaultValue;
    if (!edited || !confirm("Replace your code with the starting lines?")) return;
    editor.value = editor.defaultValue;
    editor.dispatchEvent(new Event("input", { bubbles: true }));
    find(".verdict").replaceChildren();
  });

  discloses(find(".reveal"), find(".solution"));
  if (editor) startEditor(editor);
  else startWorking(form);

  // If the exercise has been changed since, the answer and the tick are kept, and the verdict is not.
  const saved = load(key);
  fields.forEach((field, index) => {
    field.value = saved.typed?.[index] ?? field.value;
  });
  for (const option of options) option.ariaPressed = option.value === saved.typed?.[0];
  if (saved.verdict?.message && saved.version === version) show(saved.verdict, saved.typed ?? []);
}

export function startTask(task) {
  const current = task.querySelector(".current");
  const another = task.querySelector(".another");
  const form = () => current.querySelector("form");
  if (form()) startExercise(form());
  if (!another) return;

  // Practice and review: Python draws each further question.
  const { place } = task.dataset;
  const status = task.querySelector(".onward [role=status]");
  async function draw(kept = "") {
    if (task.ariaBusy) return;
    task.ariaBusy = true;
    status.textContent = WAITING.message;
    try {
      const request = [...JSON.parse(task.dataset.request), form()?.dataset.text ?? "", log()];
      current.innerHTML = await python("forms.another", ...request, kept);
      if (!kept && load(place).question) save(place, { question: "" });
      startExercise(form());
      status.textContent = "";
    } catch ({ message }) {
      status.textContent = message;
    }
    task.ariaBusy = null;
  }
  another.addEventListener("click", () => draw().then(() => current.focus()));

  // A question that was begun and not solved is drawn again, and finds what was typed.
  for (const work of ["input", "submit"]) {
    current.addEventListener(work, () => save(place, { question: form().dataset.practice }));
  }
  const { question } = load(place);
  const unfinished = question && !load(question).solved ? String(question) : "";
  if (unfinished && unfinished !== form()?.dataset.practice) current.replaceChildren();
  if (!form()) draw(unfinished);
}
