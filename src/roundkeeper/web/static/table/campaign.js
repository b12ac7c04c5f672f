// Tells the GM, at a fight or a scene, of those who ask to join and of changes that wait.

import "../campaigns/amending.js";
import { followParts } from "../campaigns/following.js";
import { all, one } from "./page.js";

function showNews() {
  const news = all("#callers [data-news]").map((row) => row.dataset.news);
  Object.assign(one("#knock"), { hidden: !news.length, textContent: news.length > 1 ? `${news.length} wait for your answer` : (news[0] ?? "") });
  if (!news.length) one("#callers").close();
}

// The fight's own stream tells of a lost connection.
followParts(showNews, () => {});
