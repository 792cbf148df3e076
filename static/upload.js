"use strict";

// The server refuses an oversized upload too, but a browser that is still sending may not show its answer.
const form = document.querySelector("[data-limit]");
form.addEventListener("change", () => {
  const inputs = [...form.querySelectorAll('input[type="file"]')];
  const size = inputs.flatMap((input) => [...input.files]).reduce((sum, file) => sum + file.size, 0);
  inputs[0].setCustomValidity(size > Number(form.dataset.limit) ? form.dataset.tooLarge : "");
});
