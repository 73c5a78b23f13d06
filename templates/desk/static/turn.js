// Saves each draft as it is typed, and takes up what another tab has saved. The page works without this script.
const form = document.querySelector("form.turn");
if (form) keepDrafts(form);

function keepDrafts(form) {
  const PAUSE = 600, RETRY = 5000, words = form.dataset;
  const boxes = [...form.querySelectorAll("textarea")].map((area) => ({
    area,
    key: area.dataset.key,
    card: area.closest(".box"),
    version: form.elements[`version ${area.dataset.key}`],
    saved: area.defaultValue,
    // Until the desk has it, what is typed is also kept in the browser.
    spare: `draft ${words.turn} ${area.dataset.key}`,
  }));
  let timer, queue = Promise.resolve(), leaving = false;

  const unsaved = () => boxes.filter((box) => box.area.value !== box.saved);

  function say(box, text, alarm = false) {
    const status = box.card.querySelector(".saving");
    status.textContent = text;
    status.classList.toggle("alarm", alarm);
  }

  function mark(box) {
    const written = Boolean(box.area.value.trim() || box.card.querySelector(".result .attachment"));
    form.querySelector(`.roster [href="#${box.card.id}"]`).classList.toggle("written", written);
    form.querySelector(".tally").textContent = form.querySelectorAll(".roster .written").length;
    try {
      if (box.area.value === box.saved) localStorage.removeItem(box.spare);
      else localStorage.setItem(box.spare, JSON.stringify([box.area.value, box.version.value]));
    } catch { /* storage is full or off, and the desk still saves */ }
  }

  function later(wait) {
    clearTimeout(timer);
    timer = setTimeout(sync, wait);
  }

  // One at a time, so that a tab never clashes with itself.
  const sync = () => (queue = queue.then(exchange));

  async function exchange() {
    const sent = new Map(unsaved().map((box) => [box, box.area.value]));
    const body = new URLSearchParams({ token: form.elements.token.value, number: form.elements.number.value });
    for (const [box, text] of sent) {
      body.set(box.area.name, text);
      body.set(box.version.name, box.version.value);
    }
    const answer = await fetch(words.drafts, { method: "POST", body }).catch(() => null);
    const drafts = answer?.ok ? await answer.json().catch(() => null) : null;
    if (drafts) return boxes.forEach((box) => takeUp(box, sent.get(box), drafts[box.key]));
    const gone = [403, 409].includes(answer?.status);
    unsaved().forEach((box) => say(box, gone ? words.gone : words.offline, true));
    if (!gone && unsaved().length) later(RETRY);
  }

  function takeUp(box, sent, draft) {
    if (!draft || draft.fault) return sent !== undefined && say(box, draft?.fault ?? words.gone, true);
    const typedSince = box.area.value !== (sent ?? box.saved);
    const asSent = draft.text === (sent ?? box.saved).trim();
    // The next save then starts from the old version, so the desk keeps both.
    if (typedSince && !asSent) return;
    if (!asSent) box.area.value = draft.text;
    box.saved = asSent ? sent ?? box.saved : box.area.value;
    box.version.value = draft.version;
    if (sent !== undefined && !typedSince) say(box, asSent ? words.saved : words.clash, !asSent);
    if (sent !== undefined || !asSent) mark(box);
  }

  for (const box of boxes) {
    box.area.addEventListener("input", () => {
      say(box, words.saving);
      mark(box);
      later(PAUSE);
    });
    try {
      const spare = JSON.parse(localStorage.getItem(box.spare));
      if (spare) [box.area.value, box.version.value] = spare;
      mark(box);
    } catch { /* as above */ }
    const upload = box.card.querySelector(".upload input");
    upload.addEventListener("change", () => {
      if ([...upload.files].reduce((sum, file) => sum + file.size, 0) <= upload.dataset.most) return form.requestSubmit();
      upload.value = "";
      say(box, upload.dataset.tooLarge, true);
    });
  }

  form.addEventListener("submit", async (event) => {
    if (leaving) return;
    event.preventDefault();
    event.stopPropagation();
    await sync();
    // A form that is still submitting ignores a second request.
    setTimeout(() => {
      leaving = true;
      form.requestSubmit(event.submitter);
      leaving = false;
    });
  });
  addEventListener("focus", sync);
  addEventListener("pageshow", sync);
  document.addEventListener("visibilitychange", sync);
  form.classList.add("scripted");
}
