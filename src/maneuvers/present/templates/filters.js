// Search and filters. What they leave showing is also what prints.
(() => {
  const byId = (id) => document.getElementById(id);
  const [form, search, game, tag, house] = ["filters", "search", "game", "tag", "house"].map(byId);
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const cards = [...document.querySelectorAll(".card")].map((card) => {
    const tags = [...card.querySelectorAll(".tag")].map((each) => each.textContent);
    return { card, tags, words: plain([card.querySelector(".text").textContent, ...tags].join(" ")) };
  });
  const printing = matchMedia("print");
  let laidOut = false;

  function readyToPrint() {
    if (!laidOut) layOut(cards.map(({ card }) => card).filter((card) => !card.hidden));
    laidOut = true;
  }

  function filter() {
    const wanted = plain(search.value).split(/\s+/);
    for (const { card, tags, words } of cards) {
      card.hidden = !(
        (!game.value || card.dataset.game === game.value) &&
        (!tag.value || tags.includes(tag.value)) &&
        (!house.checked || card.classList.contains("house")) &&
        wanted.every((word) => words.includes(word))
      );
    }
    for (const suit of document.querySelectorAll(".suit")) suit.hidden = !suit.querySelector(".card:not([hidden])");
    const showing = cards.filter(({ card }) => !card.hidden).length;
    const noun = cards.length === 1 ? "maneuver" : "maneuvers";
    byId("count").textContent = `${showing < cards.length ? `${showing} of ` : ""}${cards.length} ${noun}`;
    byId("nothing").hidden = showing > 0;
    laidOut = false;
    if (printing.matches) readyToPrint();
  }

  document.documentElement.classList.add("scripted");
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The fields are cleared only after this event.
  form.addEventListener("reset", () => setTimeout(filter));
  byId("print").addEventListener("click", () => print());
  addEventListener("beforeprint", readyToPrint);
  // Going back to the page restores the fields, and says nothing of it.
  addEventListener("pageshow", filter);
  printing.addEventListener("change", () => printing.matches && readyToPrint());
  filter();
})();
