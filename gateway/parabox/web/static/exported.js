// The page that `--format html` writes. A result is drawn when it is opened, since there may be many.

import { html } from "./dom.js";
import { resultView, verdictView } from "./view.js";

const OPEN_AT_FIRST = 5;

document.querySelectorAll('script[type="application/json"]').forEach((data, index) => {
  const result = JSON.parse(data.textContent);
  const entry = html(
    "details",
    { open: index < OPEN_AT_FIRST },
    html(
      "summary",
      {},
      html("code", {}, result.id),
      " ",
      html("strong", {}, result.text),
      " ",
      verdictView(result),
    ),
  );
  entry.addEventListener("toggle", () => entry.append(resultView(result)), { once: true });
  data.replaceWith(entry);
});
