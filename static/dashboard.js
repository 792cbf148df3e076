"use strict";

const REFRESH_MILLISECONDS = 5000;

async function keepFresh(panel) {
  try {
    // After sign-out the address redirects, and the sign-in page does not belong in the panel.
    const response = document.hidden ? null : await fetch(panel.dataset.refresh, { redirect: "manual" });
    if (response?.ok) panel.innerHTML = await response.text();
  } finally {
    setTimeout(keepFresh, REFRESH_MILLISECONDS, panel);
  }
}

for (const panel of document.querySelectorAll("[data-refresh]")) {
  setTimeout(keepFresh, REFRESH_MILLISECONDS, panel);
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = "Copied";
  });
}
