const filters = document.getElementById("filters");
const sessions = [...document.querySelectorAll(".session")];

function applyFilters() {
  const { verdict, code } = Object.fromEntries(new FormData(filters));
  for (const session of sessions) {
    const hasCode = !code || session.dataset.codes.split(" ").includes(code);
    session.hidden = !(hasCode && (!verdict || session.dataset.verdict === verdict));
  }
  document.getElementById("no-match").hidden = sessions.some((session) => !session.hidden);
}

function reveal(hash) {
  const session = document.getElementById(hash.slice(1));
  if (!sessions.includes(session)) return;
  if (session.hidden) {
    filters.reset();
    applyFilters();
  }
  session.open = true;
}

// Pointing at an argument lights the words that support it, and the other way round.
function light(event) {
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  const source = event.target.closest?.("[data-keys]");
  for (const key of source ? source.dataset.keys.split(" ") : []) {
    for (const twin of source.closest(".session").querySelectorAll(`[data-keys~="${key}"]`)) twin.classList.add("lit");
  }
}

if (filters) {
  filters.hidden = false;
  filters.addEventListener("change", applyFilters);
  document.addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
  document.addEventListener("mouseover", light);
  document.addEventListener("focusin", light);
  reveal(location.hash);
}
