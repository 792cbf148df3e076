// Times the rating from an explanation, and sends answers safely. Pages work without it, but have no time.
"use strict";

const PATIENCE_MILLISECONDS = 15000;

let chosenAt = null;
let isStamped = false;
let wasHidden = document.hidden;
let sentAt = -Infinity;
const clockGap = () => Date.now() - performance.now();
const gapAtLoad = clockGap();

// Every step has the same address, and each must open at its top.
history.scrollRestoration = "manual";

document.addEventListener("visibilitychange", () => {
  wasHidden ||= document.hidden;
});

document.addEventListener("change", (event) => {
  if (event.target.name !== "rating") return;
  chosenAt = event.timeStamp;
  isStamped = false;
});

function stampTime(fields) {
  const [paint] = performance.getEntriesByName("first-contentful-paint");
  if (paint && chosenAt > paint.startTime) fields.milliseconds.value = Math.round(chosenAt - paint.startTime);
  // The page's clock can stop while the device sleeps.
  const slept = Math.abs(clockGap() - gapAtLoad) > 1000;
  fields.namedItem("hidden").value = wasHidden || slept ? "1" : "0";
  isStamped = true;
}

// Sent from here, so that if the network drops, the page stays with its answer and its time.
async function send(form) {
  const response = await fetch(form.action, {
    method: "POST",
    body: new URLSearchParams(new FormData(form)),
    redirect: "manual",
    signal: AbortSignal.timeout?.(PATIENCE_MILLISECONDS),
  }).catch(() => null);
  if (response?.type === "opaqueredirect") {
    location.replace(form.action);
  } else if (response && response.status < 500) {
    form.submit(); // The server has a page to show, such as a question that was missed.
  } else {
    form.querySelector(".not-sent").hidden = false;
    sentAt = -Infinity;
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  const fields = form.elements;
  if (form.method !== "post") return;
  // A double click would fetch the next page twice, and make it look reloaded.
  if (event.timeStamp - sentAt < PATIENCE_MILLISECONDS) return event.preventDefault();
  sentAt = event.timeStamp;

  if (fields.ticket) {
    // Back reloads the consent page with a new ticket. With the old one, it is still the same participant.
    fields.ticket.value = history.state?.ticket ?? fields.ticket.value;
    history.replaceState({ ticket: fields.ticket.value }, "");
  } else if (form.querySelector(".not-sent")) {
    // Once only: leaving the tab to mend the connection does not spoil a time that is already taken.
    if (fields.milliseconds && !isStamped) stampTime(fields);
    event.preventDefault();
    send(form);
  }
});

// Back can bring a page out of the browser's memory, even one that must not be cached.
window.addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
