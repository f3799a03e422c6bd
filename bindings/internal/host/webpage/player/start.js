/* global Player, Reel, element, part */
// Makes a player of each figure on the page.

/**
 * Makes a figure into a player, or says in its place why it cannot.
 * @param {HTMLElement} figure
 */
async function start(figure) {
  try {
    const data = part(figure, ".reel", HTMLElement);
    const player = new Player(figure, await Reel.load(data.textContent));
    data.remove();
    // A figure that has its page to itself hears keys wherever they are pressed.
    (figure.closest(".alone") ? document.documentElement : figure).addEventListener("keydown", event => player.hear(event));
    return player;
  } catch (error) {
    figure.appendChild(element("p", "error")).textContent = `This picture cannot be shown: ${String(error)}`;
    return undefined;
  }
}

for (const figure of document.querySelectorAll("figure")) {
  if (!figure.matches(".player")) continue;
  const fold = figure.closest("details");
  if (!fold) {
    void start(figure);
    continue;
  }
  // A folded figure is loaded when it is first opened, and plays while it is open.
  /** @type {Promise<Player | undefined> | undefined} */
  let started;
  fold.addEventListener("toggle", async () => {
    started ??= start(figure);
    const player = await started;
    player?.pause();
    player?.resize();
    if (!fold.open) return;
    fold.scrollIntoView({block: "nearest"});
    if (!matchMedia("(prefers-reduced-motion)").matches) player?.play();
  });
}

/** Opens the folded figure that the address names, if any. */
function unfold() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}
addEventListener("hashchange", unfold);
unfold();
