// Links land on the value, the call or the sentence itself, with its finding in view.
function land(target) {
  for (const old of all(".landed, .spot")) old.classList.remove("landed", "spot");
  const session = target.closest(".session");
  if (!session) return;
  session.hidden = false;
  for (let box = target.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
  if (!target.matches(".finding")) {
    const mark = target.closest("mark");
    mark?.classList.add("spot");
    (mark ?? target).scrollIntoView({ block: mark ? "center" : "start" });
    return;
  }
  target.classList.add("landed");
  const spots = target.dataset.about ? all(`[data-keys~="${target.dataset.about}"]`, session) : [];
  for (const spot of spots) spot.classList.add("spot");
  const step = target.closest(".step");
  (step ?? target).scrollIntoView({ block: "start" });
  const spot = spots.findLast((each) => step?.contains(each));
  const isBeside = step && getComputedStyle(step).display === "grid";
  if (spot && isBeside && spot.getBoundingClientRect().bottom > innerHeight * 0.8) {
    // Far down a long message. The card follows, as far as its top can stay in view.
    scrollBy(0, spot.getBoundingClientRect().bottom - innerHeight * 0.8);
  }
}

function follow() {
  const hash = location.hash.slice(1);
  const target = byId(hash);
  if (!target) return readFilters(hash.replace(/^\?/, ""));
  applyFilters();
  land(target);
}

// Pointing at an argument lights the words that support it, and the other way round.
function light(event) {
  for (const lit of all(".lit")) lit.classList.remove("lit");
  const source = event.target.closest?.("[data-keys]");
  for (const key of source ? source.dataset.keys.split(" ") : []) {
    for (const twin of all(`[data-keys~="${key}"]`, source.closest(".session"))) twin.classList.add("lit");
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.hash !== location.hash) history.pushState(null, "", link.hash);
  follow();
});
addEventListener("hashchange", follow);
addEventListener("pageshow", follow); // after the browser's own jump, and after it has filled the form in
document.addEventListener("mouseover", light);
document.addEventListener("focusin", light);
follow();
