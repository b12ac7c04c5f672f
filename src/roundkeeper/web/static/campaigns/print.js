// Shrinks the type of a long sheet until it fits its page.

const PAGE_HEIGHT = (245 * 96) / 25.4;
const SMALLEST = 0.5;

for (const paper of document.querySelectorAll(".paper")) {
  paper.classList.add("measuring");
  for (let fit = 1; paper.offsetHeight > PAGE_HEIGHT && fit > SMALLEST; ) paper.style.setProperty("--fit", (fit -= 0.05));
  paper.classList.remove("measuring");
}

document.getElementById("print").addEventListener("click", () => window.print());
