// The Notices page: what this browser can do about push, and the button that turns it on.
import { register, remember, started, subscribe, supported } from "./push.js";

const section = document.getElementById("push");
const form = document.getElementById("subscribe");
const button = form.querySelector("button");

function show(state) {
  for (const part of section.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").includes(state);
}

// An iPad calls itself a Mac. Both offer push only to a site that is opened from the home screen.
const needsInstalling = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0 && !navigator.standalone;
const registration = supported && (await started.then(register).catch(() => null));

async function currentState() {
  if (!registration) return needsInstalling ? "install" : "unsupported";
  if (Notification.permission === "denied") return "blocked";
  const subscription = await registration.pushManager.getSubscription().catch(() => null);
  return subscription && "on" in section.dataset ? "on" : "off";
}

async function turnOn() {
  // Safari asks only as the direct result of a tap, so nothing is awaited before this.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return show(permission === "denied" ? "blocked" : "off");
  // The service may have dropped a subscription that the browser still holds.
  const fields = await subscribe(registration, { afresh: true });
  for (const [name, value] of Object.entries(fields)) form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  remember(fields);
  form.submit();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  await turnOn().catch(() => show("failed"));
  button.disabled = false;
});
show(await currentState());
