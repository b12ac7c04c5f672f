game: boilerplate
title: Closing time at the scrapyard

party:
  - {name: Kettle, plates: 34}
  - {name: Old Samovar, plates: 28, limit: 14}

enemies:
  - {name: Rust Bucket, count: 2, plates: 16, limit: 10}
  - {name: The Foreman, plates: 26}
