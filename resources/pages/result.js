// Adds a form to each fixture, and writes what is filled in as text for the organiser's inbox.
// It reads a ResultForm (league/result_form.py) and writes a PageResult
// (exchange/own_files/page_result.py). It only gathers facts: the rules stay in the app.
"use strict";
const league = JSON.parse(document.getElementById("data").textContent);
const D6 = [1, 2, 3, 4, 5, 6];

// An element. A child that is a string becomes text, never markup, and a false one is left out.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function group(className, ...children) {
  return element("div", { className }, ...children);
}

function fieldset(title, className, ...children) {
  return element("fieldset", { className }, element("legend", {}, title), ...children);
}

function field(title, control) {
  control.setAttribute("aria-label", title);
  return element("label", { className: "field" }, element("span", {}, title), control);
}

// The answers for one fixture, by the name of their control. They are kept over a reload.
class Answers {
  constructor(fixture) {
    const sides = fixture.sides.map(side => side.id);
    this.key = ["crusade-manager", league.campaign, fixture.id, ...sides].join(" ");
    this.values = {};
    this.withStorage(storage => { this.values = JSON.parse(storage.getItem(this.key)) || {}; });
  }

  withStorage(use) {
    try {
      use(localStorage);
    } catch {
      // Some phones give a file no storage.
    }
  }

  replace(values) {
    this.values = values;
    this.withStorage(storage => storage.setItem(this.key, JSON.stringify(values)));
  }

  set(name, value) {
    this.replace({ ...this.values, [name]: value });
  }

  get(name, usual = "") {
    return this.values[name] ?? usual;
  }

  get isEmpty() {
    return Object.keys(this.values).length === 0;
  }

  input(title, name, properties, tag = "input") {
    return field(title, element(tag, { ...properties, name, value: this.get(name, properties.value) }));
  }

  // `choices` are [value, text]. An answer that is no longer one of them gives way to the first.
  select(title, name, choices, usual = "") {
    const options = choices.map(([value, text]) => element("option", { value }, text));
    const control = element("select", { name }, ...options);
    control.value = this.get(name, usual);
    control.selectedIndex = Math.max(control.selectedIndex, 0);
    return field(title, control);
  }

  die(title, name, faces, blank) {
    return this.select(title, name, [["", blank], ...faces.map(face => [face, String(face)])]);
  }

  tick(title, name, about = "", type = "checkbox", value = "1") {
    const checked = this.get(name) === String(value);
    const words = element("span", {}, title, about && element("small", {}, about));
    const box = element("input", { type, name, value, checked });
    return element("label", { className: "tick" }, box, words);
  }
}

function goalFields(answers, side, goals) {
  return goals.map(goal => {
    const name = `goal ${side.id} ${goal.id}`;
    if (goal.most === 1) return answers.tick(goal.name, name, `${goal.vp} VP`);
    const limits = { type: "number", inputMode: "numeric", min: 0, max: goal.most, placeholder: "0" };
    return answers.input(`${goal.name} (${goal.vp} VP each)`, name, limits);
  });
}

// The choices for who took out one of a side's figures, as "side figure".
function killers(fixture, side) {
  const others = fixture.sides.filter(other => other !== side);
  const choices = others.flatMap(other => [
    [`${other.id} 0`, `Someone of ${other.name}`],
    ...other.figures.map(figure => [
      `${other.id} ${figure.id}`,
      others.length > 1 ? `${figure.name} of ${other.name}` : figure.name,
    ]),
  ]);
  return [["", "Not noted"], ...choices, ["0 0", "Nobody (no VP)"]];
}

// The questions about a figure that was taken out.
function lossFields(answers, fixture, scenario, side, figure) {
  const key = `${side.id} ${figure.id}`;
  const scarDice = figure.grows && figure.dice ? league.scar_dice : [];
  const scar = scarDice.map((faces, n) => answers.die(`Scar die ${n + 1}`, `scar ${key} ${n}`, faces, "–"));
  const fields = group(
    "group loss",
    !scenario.allied && answers.select("Taken out by", `by ${key}`, killers(fixture, side)),
    figure.possessable && answers.tick("It was possessed", `possessed ${key}`),
    side.has_medic && figure.dice && answers.tick("A Medic tends it", `medic ${key}`),
    figure.dice && group(
      "across",
      answers.die("Survival die", `die ${key} 0`, D6, "App rolls"),
      figure.dice > 1 && answers.die("Reroll, if any", `die ${key} 1`, D6, "–"),
    ),
    scar.length && group("across", ...scar),
    scar.length && element("small", {}, "Scar dice count only if it must miss a game."),
  );
  fields.setAttribute("role", "group");
  fields.setAttribute("aria-label", `What became of ${figure.name}`);
  return fields;
}

function sideFields(answers, fixture, scenario, side, goals) {
  const figures = side.figures.flatMap(figure => {
    const name = `lost ${side.id} ${figure.id}`;
    const tick = answers.tick(figure.name, name, figure.about);
    return answers.get(name) ? [tick, lossFields(answers, fixture, scenario, side, figure)] : [tick];
  });
  const heroes = side.figures.filter(figure => figure.grows).map(figure => [figure.id, figure.name]);
  const vp = { type: "number", min: -league.most_vp, max: league.most_vp, placeholder: "The app adds it up" };
  return fieldset(
    side.name,
    "side",
    ...goalFields(answers, side, goals),
    fieldset("Who was taken out?", "", ...figures),
    league.honours && answers.select("The honour goes to", `honour ${side.id}`, [["", "Nobody"], ...heroes]),
    league.honours && element("small", {}, "The side's player picks one figure to earn extra experience."),
    answers.input("VP in all, if you scored it another way", `vp ${side.id}`, vp),
  );
}

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

// The scenario that was played, its special side, and each side's goals in it.
function playedAs(answers, fixture) {
  const named = id => league.scenarios.find(scenario => scenario.id === id);
  const scenario = named(answers.get("scenario")) || named(fixture.scenario);
  const defender = scenario.defender ? Number(answers.get("defender", fixture.defender)) : 0;
  const goalsOf = side => (side.id === defender ? scenario.defender_goals : scenario.goals);
  return { scenario, defender, goalsOf };
}

function gameFields(answers, fixture) {
  const { scenario, defender, goalsOf } = playedAs(answers, fixture);
  const sides = fixture.sides.map(side => [side.id, side.name]);
  const outcomes = scenario.allied
    ? [[fixture.sides[0].id, "They won together"], [0, "They lost together"]]
    : [...sides, [0, "A draw"]];
  const winners = outcomes.map(([id, text]) => answers.tick(text, "winner", "", "radio", id));
  const scenarios = league.scenarios.map(each => [each.id, each.name]);
  const scarHint = league.scar_dice.length ? " Give scar dice only for a figure that misses a game." : "";
  return [
    answers.select("Scenario", "scenario", scenarios, scenario.id),
    defender && answers.select(scenario.defender, "defender", sides, defender),
    fieldset("Who won?", "", ...winners),
    element("p", { className: "quiet" }, `${league.survival}${scarHint} The app rolls any die that you leave out.`),
    ...fixture.sides.map(side => sideFields(answers, fixture, scenario, side, goalsOf(side))),
    answers.input("Played on", "date", { type: "date", max: "9999-12-31", value: today() }),
    answers.input("Notes for the chronicle", "notes", { rows: 3, maxLength: 4000 }, "textarea"),
  ].filter(Boolean);
}

// An answer that is missing, with the name of the control in which to give it.
class Missing extends Error {
  constructor(message, control) {
    super(message);
    this.control = control;
  }
}

function named(side, id) {
  const figure = side?.figures.find(each => each.id === Number(id));
  return figure && { id: figure.id, name: figure.name };
}

// `given` has the value of each control that is on the form.
function lossOf(given, fixture, side, figure) {
  const key = `${side.id} ${figure.id}`;
  const faces = names => names.map(name => Number(given.get(name))).filter(Boolean);
  const scarNames = league.scar_dice.map((_, n) => `scar ${key} ${n}`);
  const [dice, scar] = [faces([`die ${key} 0`, `die ${key} 1`]), faces(scarNames)];
  if (dice.length + scar.length && !given.get(`die ${key} 0`)) {
    throw new Missing(`Give the survival die of ${figure.name} too.`, `die ${key} 0`);
  }
  if (scar.length && scar.length < scarNames.length) {
    const empty = scarNames.find(name => !given.get(name));
    throw new Missing(`Give all the scar dice of ${figure.name}, or none.`, empty);
  }
  const [bySide, by] = given.get(`by ${key}`) ? given.get(`by ${key}`).split(" ").map(Number) : [];
  return {
    ...named(side, figure.id),
    by_side: bySide,
    by: named(fixture.sides.find(other => other.id === bySide), by),
    dice: dice.length ? dice : undefined,
    scar: scar.length ? scar : undefined,
    medic: given.has(`medic ${key}`) || undefined,
    possessed: given.has(`possessed ${key}`) || undefined,
  };
}

function resultOf(given, answers, fixture) {
  if (!given.has("winner")) throw new Missing("Say who won.", "winner");
  const { scenario, defender, goalsOf } = playedAs(answers, fixture);
  const sides = fixture.sides.map(side => {
    const goals = goalsOf(side).map(goal => [goal.id, Number(given.get(`goal ${side.id} ${goal.id}`))]);
    const lost = side.figures.filter(figure => given.has(`lost ${side.id} ${figure.id}`));
    const vp = given.get(`vp ${side.id}`);
    return {
      id: side.id,
      name: side.name,
      goals: Object.fromEntries(goals.filter(([, times]) => times)),
      vp: vp ? Number(vp) : undefined,
      honour: named(side, given.get(`honour ${side.id}`)),
      lost: lost.map(figure => lossOf(given, fixture, side, figure)),
    };
  });
  return {
    format: 1,
    campaign: league.campaign,
    name: league.name,
    version: league.version,
    fixture: fixture.id,
    scenario: scenario.id,
    defender,
    winner: Number(given.get("winner")),
    date: given.get("date"),
    notes: given.get("notes").replace(/\r/g, ""),
    sides,
  };
}

// Base64 with its Adler-32, which survives being pasted through a chat.
function chatText(result) {
  let a = 1, b = 0, raw = "";
  for (const byte of new TextEncoder().encode(JSON.stringify(result))) {
    a = (a + byte) % 65521;
    b = (b + a) % 65521;
    raw += String.fromCharCode(byte);
  }
  const sum = (b * 65536 + a).toString(16).padStart(8, "0");
  return `[CRUSADE RESULT]\n${btoa(raw).replace(/.{76}(?!$)/g, "$&\n")}\n[END ${sum}]`;
}

// Selects a box's text, and says whether it could be copied. A file is often denied the clipboard.
async function copied(box) {
  box.focus();
  box.setSelectionRange(0, box.value.length);
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

function resultForm(fixture, answers) {
  const fields = group("group");
  const status = element("p", {});
  status.setAttribute("role", "status");
  const text = element("textarea", { readOnly: true, rows: 5 });
  const output = field("The text for the organiser", text);
  const clear = element("button", { type: "button" });
  const copy = element("button", { type: "submit" }, "Copy the result");
  const form = element("form", { className: "inside" }, fields, group("across", copy, clear), status, output);
  let cleared = null;

  function showChange() {
    output.hidden = true;
    status.textContent = "";
    clear.textContent = cleared ? "Undo clear" : "Clear";
  }

  function draw() {
    fields.replaceChildren(...gameFields(answers, fixture));
    showChange();
  }

  fields.addEventListener("input", ({ target }) => {
    answers.set(target.name, target.type === "checkbox" && !target.checked ? "" : target.value);
    cleared = null;
    showChange();
    if (/^(scenario|defender|lost )/.test(target.name)) {
      draw();
      form.elements[target.name].focus({ preventScroll: true });
    }
  });
  clear.addEventListener("click", () => {
    const before = answers.values;
    answers.replace(cleared || {});
    cleared = cleared ? null : before;
    draw();
  });
  form.addEventListener("submit", async event => {
    event.preventDefault();
    try {
      text.value = chatText(resultOf(new FormData(form), answers, fixture));
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
      const control = [...form.elements].find(each => each.name === error.control);
      control.setCustomValidity(error.message);
      control.reportValidity();
      fields.addEventListener("input", () => control.setCustomValidity(""), { once: true });
      status.textContent = error.message;
      return;
    }
    // The same answers give the same text on a later day, and the inbox counts that once.
    answers.set("date", form.elements.date.value);
    output.hidden = false;
    status.textContent = (await copied(text))
      ? "Copied. Paste it into a message to the organiser."
      : "Copy all of the text below, and paste it into a message to the organiser.";
  });
  draw();
  return form;
}

for (const fixture of league.fixtures) {
  const answers = new Answers(fixture);
  const title = element("span", {}, element("b", {}, "Fill in the result"));
  const holder = element("details", { className: "result", open: !answers.isEmpty }, element("summary", {}, title));
  holder.append(resultForm(fixture, answers));
  document.getElementById(`fixture-${fixture.id}`).append(holder);
}
document.getElementById("no-script")?.remove();
