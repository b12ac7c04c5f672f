// Shows every `data-picture` and `data-portrait`. A page's parts are drawn once for all seats, so they cannot hold a token.

import { link, post, refusal } from "./api.js";
import { el, svg } from "./site/dom.js";

export const LARGEST_PICTURE = 20_000_000;
const WANTING = "[data-picture], [data-portrait]";

export function pictureUrl(name, asPortrait = false) {
  const { fight } = document.body.dataset;
  return link(`/api${fight ? `/fights/${fight}` : ""}/pictures/${encodeURIComponent(name)}`, asPortrait ? { portrait: 1 } : {});
}

/** The picture before stays until the new one has come. In an SVG, `data-box` is its x, y, width and height. */
function show(holder) {
  const { picture, portrait, box } = holder.dataset;
  const address = pictureUrl(picture ?? portrait, !picture);
  if (holder.firstChild && holder.dataset.uiShown === address + box) return;
  holder.dataset.uiShown = address + box;
  const [x, y, width, height] = box?.split(" ") ?? [];
  const image = box ? svg("image", { href: address, x, y, width, height, preserveAspectRatio: "none" }) : el("img", { src: address, alt: "", draggable: "false" });
  const dropEarlier = () => {
    while (image.previousSibling) image.previousSibling.remove();
  };
  image.addEventListener("load", dropEarlier);
  image.addEventListener("error", () => {
    dropEarlier();
    image.remove();
  });
  holder.append(image);
}

function showWithin(node) {
  if (node.matches?.(WANTING)) show(node);
  node.querySelectorAll?.(WANTING).forEach(show);
}

new MutationObserver((changes) => changes.forEach(({ type, target, addedNodes }) => (type === "attributes" ? [target] : addedNodes).forEach(showWithin)))
  .observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-picture", "data-portrait", "data-box"] });
showWithin(document.body);

/** Resolves to its `picture`, `width` and `height`. */
export function uploadPicture(file) {
  if (file.size > LARGEST_PICTURE) return Promise.reject(refusal("A picture is at most 20 MB. Save it smaller, or as a JPEG."));
  return post("/api/pictures", file);
}

/** Asks for a file and uploads it, with the button marked as busy meanwhile. Resolves to null if none is chosen. */
export async function choosePicture(button) {
  const input = el("input", { type: "file", accept: "image/png,image/jpeg,image/webp", hidden: true });
  // Safari forgets a chooser whose input is not in the page.
  document.body.append(input);
  input.click();
  await new Promise((resolve) => ["change", "cancel"].forEach((type) => input.addEventListener(type, resolve)));
  input.remove();
  if (!input.files.length) return null;
  button.toggleAttribute("data-ui-uploading", true);
  try {
    return await uploadPicture(input.files[0]);
  } finally {
    button.toggleAttribute("data-ui-uploading", false);
  }
}
