// Deals each maneuver onto as many faces as it needs. Only the browser knows how much fits.
const layOut = (() => {
  const sheets = document.getElementById("sheets");
  const SIZES = ["usual", "small", "smallest"];
  const LONGEST_FOOTER = 220, LONGEST_REMINDER = 28;
  // A printer's text can come out slightly larger than the screen's, so some pixels are kept spare.
  const SPARE = 6;

  function element(tag, className, text = "") {
    return Object.assign(document.createElement(tag), { className, textContent: text });
  }

  function shortened(text) {
    const letters = [...text];
    return letters.slice(0, LONGEST_REMINDER).join("") + (letters.length > LONGEST_REMINDER ? "…" : "");
  }

  function newFace(card, size, footnote, again) {
    const face = element("section", `face ${size}`), text = element("div", "text"), footer = element("footer", "");
    face.classList.toggle("house", card.classList.contains("house"));
    face.dataset.id = card.dataset.id ?? "";
    face.style.setProperty("--hue", card.style.getPropertyValue("--hue"));
    footer.append(element("p", "part"), element("p", "", footnote));
    face.append(text, footer);
    if (again) {
      const header = element("header", "again");
      header.append(element("h3", "", `${shortened(card.querySelector("h3").textContent)}, continued`));
      text.append(header);
    }
    // Each face is measured alone, so that a long deck costs no more for each card than a short one.
    sheets.replaceChildren(face);
    return face;
  }

  function fits(text) {
    return text.lastElementChild.getBoundingClientRect().bottom <= text.getBoundingClientRect().bottom - SPARE;
  }

  // A copy of the block that holds only some of its characters.
  function slice(block, from, to) {
    const copy = block.cloneNode(true), walker = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
    for (let at = 0, node; (node = walker.nextNode()); ) {
      const whole = node.data;
      node.data = whole.slice(Math.max(from - at, 0), Math.max(to - at, 0));
      at += whole.length;
    }
    copy.querySelectorAll(".mark:empty").forEach((mark) => mark.remove());
    if (from > 0) copy.classList.add("rest");
    return copy;
  }

  // How many of the block's characters fit on this face, ending at a space if there is one near.
  function room(text, block) {
    const all = block.textContent;
    let low = 0, high = Math.min(all.length, 8000);
    while (low < high) {
      const middle = Math.ceil((low + high) / 2), trial = text.appendChild(slice(block, 0, middle));
      if (fits(text)) low = middle; else high = middle - 1;
      trial.remove();
    }
    const space = all.lastIndexOf(" ", low - 1);
    if (space > 0 && low - space < 40) return space + 1;
    return /[\ud800-\udbff]/.test(all[low - 1] ?? "") ? low - 1 : low;
  }

  function deal(card, blocks, footnote) {
    const faces = [], waiting = blocks.map((block) => block.cloneNode(true));
    let heading = null;
    while (waiting.length) {
      const face = newFace(card, "small", footnote, faces.length > 0), text = face.firstChild;
      const placed = [];
      faces.push(face);
      // A list that runs on keeps its heading.
      if (heading && waiting[0].matches(".line, .term")) {
        text.append(element("h4", `${heading.className} again`, `${shortened(heading.textContent)}, continued`));
      }
      while (waiting.length) {
        const block = text.appendChild(waiting.shift());
        if (fits(text)) {
          placed.push(block);
          continue;
        }
        const short = block.offsetHeight < text.offsetHeight / 4;
        block.remove();
        const alone = placed.every((each) => each.matches("h4"));
        const cut = short && !alone ? 0 : Math.max(room(text, block), placed.length ? 0 : 2);
        if (cut) text.append(slice(block, 0, cut));
        waiting.unshift(cut ? slice(block, cut, Infinity) : block);
        // A heading goes with the first line under it.
        if (!cut && !alone && placed.at(-1).matches("h4")) waiting.unshift(text.removeChild(placed.at(-1)));
        break;
      }
      heading = [...text.querySelectorAll("h4:not(.again)")].at(-1) ?? heading;
    }
    faces.forEach((face, index) => (face.querySelector(".part").textContent = `${index + 1} of ${faces.length}`));
    return faces;
  }

  function facesOf(card) {
    const blocks = [...card.querySelector(".text").children];
    const tags = [...card.querySelectorAll(".tag")].map((tag) => tag.textContent).join(" · ");
    let footnote = [tags, card.querySelector(".credit").textContent].filter(Boolean).join(" — ");
    if (footnote.length > LONGEST_FOOTER) {
      blocks.push(element("p", "condition", footnote));
      footnote = "";
    }
    for (const size of SIZES) {
      const face = newFace(card, size, footnote, false);
      face.firstChild.append(...blocks.map((block) => block.cloneNode(true)));
      if (fits(face.firstChild)) return [face];
    }
    return deal(card, blocks, footnote);
  }

  // A maneuver's faces stay on one sheet, unless they are more than it holds. Later ones fill any gap that leaves.
  function onSheets(maneuvers, most) {
    const found = [];
    for (const faces of maneuvers) {
      const roomy = faces.length <= most && found.find((sheet) => sheet.length + faces.length <= most);
      if (roomy) roomy.push(...faces);
      else for (let first = 0; first < faces.length; first += most) found.push(faces.slice(first, first + most));
    }
    return found;
  }

  return (cards) => {
    sheets.classList.add("measuring");
    const maneuvers = cards.map(facesOf), across = getComputedStyle(sheets).getPropertyValue("--across");
    sheets.replaceChildren();
    for (const faces of onSheets(maneuvers, across * across)) sheets.appendChild(element("div", "sheet")).append(...faces);
    sheets.classList.remove("measuring");
  };
})();
