// Times the rating from an explanation. Every page works without this script, but then has no time.
"use strict";

let chosenAt = null;
let wasHidden = document.hidden;
let sentAt = -Infinity;
const clockGap = () => Date.now() - performance.now();
const gapAtLoad = clockGap();

document.addEventListener("visibilitychange", () => {
  wasHidden ||= document.hidden;
});

document.addEventListener("change", (event) => {
  if (event.target.name === "rating") chosenAt = event.timeStamp;
});

document.addEventListener("submit", (event) => {
  // A double click would fetch the next page twice, and make it look reloaded. A later retry goes through.
  if (event.timeStamp - sentAt < 3000) return event.preventDefault();
  sentAt = event.timeStamp;

  const fields = event.target.elements;
  if (fields.ticket) {
    // Back reloads the consent page with a new ticket. With the old one, it is still the same participant.
    fields.ticket.value = history.state?.ticket ?? fields.ticket.value;
    history.replaceState({ ticket: fields.ticket.value }, "");
  }
  if (fields.milliseconds) {
    const [paint] = performance.getEntriesByName("first-contentful-paint");
    if (paint && chosenAt > paint.startTime) fields.milliseconds.value = Math.round(chosenAt - paint.startTime);
    // The page's clock can stop while the device sleeps.
    const slept = Math.abs(clockGap() - gapAtLoad) > 1000;
    fields.namedItem("hidden").value = wasHidden || slept ? "1" : "0";
  }
});

// Back can bring a page out of the browser's memory, even one that must not be cached.
window.addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
