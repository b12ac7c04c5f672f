// What the GM's pages outside a fight have in common.

/** Listens on the document, since buttons come and go. */
export function onClick(selector, listener) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest(selector);
    if (button) listener({ ...button.dataset }, button);
  });
}

// Menus are <details class="menu">, which close on Escape, on a choice and on a click elsewhere.
const openMenus = () => document.querySelectorAll("details.menu[open]");
document.addEventListener("click", ({ target }) => {
  for (const menu of openMenus()) menu.open = menu.firstElementChild.contains(target);
});
document.addEventListener("keydown", ({ key }) => {
  for (const menu of key === "Escape" ? openMenus() : []) {
    menu.open = false;
    menu.firstElementChild.focus();
  }
});

// The Back button would otherwise bring a page back with its old lists and sheets, and a dialog open.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
