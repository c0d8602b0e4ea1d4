// Keeps the ticks when the page is opened again. The boxes work without it.
const form = document.forms[0];
const boxes = [...form.querySelectorAll("input")];
const key = "crusade-manager " + form.dataset.page;
try {
  const kept = localStorage.getItem(key);
  if (kept) boxes.forEach((box, number) => { box.checked = kept[number] === "1"; });
  form.addEventListener("change", () => {
    localStorage.setItem(key, boxes.map(box => Number(box.checked)).join(""));
  });
  form.addEventListener("reset", () => localStorage.removeItem(key));
} catch {
  // Some phones give a file no storage.
}
