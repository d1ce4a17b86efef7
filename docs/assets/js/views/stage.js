// A place under the reader's output where the widgets' kit can draw.

function stylesheet(name) {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = new URL(`../../css/${name}.css`, import.meta.url);
  document.head.append(link);
  return new Promise((resolve) => {
    link.onload = link.onerror = resolve;
  });
}

const styled = Promise.all(
  ["widgets/kit/mount", "widgets/kit/canvas", "widgets/kit/diagram", "views"].map(stylesheet),
);

export async function stageIn(figure, view) {
  await styled;
  const stage = document.createElement("div");
  stage.className = `widget-stage view view-${view}`;
  figure.append(stage);
  return stage;
}
