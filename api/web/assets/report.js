// Draw the documents that `--format html` wrote into this file.
"use strict";

document.querySelectorAll('script[type="application/json"]').forEach((data, position) => {
  data.replaceWith(listedView(JSON.parse(data.textContent), position));
});
