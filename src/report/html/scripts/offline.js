// In index.html every desk is in the file, with placeholders for the pieces that students share.

function loadDesk(key) {
  const desk = copyOf(`desk-${key}`);
  for (const placeholder of $$("[data-piece]", desk)) {
    placeholder.replaceWith(copyOf(`piece-${placeholder.dataset.piece}`));
  }
  return desk;
}

function copyOf(id) {
  return document.getElementById(id).content.cloneNode(true);
}

start();
