// The service worker, and this browser's subscription to push, which belongs to the one account that turned it on.
import { account, safely } from "./draft-storage.js";

const STORED = "andanzas.push"; // that account, and the endpoint that the server was last given
const site = document.querySelector("meta[name=push]");
const stored = () => safely(() => JSON.parse(localStorage.getItem(STORED)));
const toBytes = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

export const supported = ["PushManager", "Notification"].every((name) => name in window) && "serviceWorker" in navigator;

export async function register() {
  await navigator.serviceWorker.register(site.dataset.worker);
  return navigator.serviceWorker.ready;
}

/** The fields that the server takes. A subscription that was made for another key of the site's is replaced. */
export async function subscribe(registration, { afresh = false } = {}) {
  const key = toBytes(site.content);
  const old = await registration.pushManager.getSubscription();
  if (old && (afresh || new Uint8Array(old.options.applicationServerKey).join() !== key.join())) await old.unsubscribe();
  const { endpoint, keys } = (await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  return { endpoint, ...keys, server_key: site.content };
}

export const remember = ({ endpoint }) => safely(() => localStorage.setItem(STORED, JSON.stringify({ account, endpoint })));

/** Ends the subscription, and takes down the notices that are showing. */
export async function turnOff() {
  safely(() => localStorage.removeItem(STORED));
  const registration = supported && (await navigator.serviceWorker.getRegistration().catch(() => null));
  if (!registration) return;
  for (const notice of await registration.getNotifications()) notice.close();
  await registration.pushManager.getSubscription().then((subscription) => subscription?.unsubscribe()).catch(() => null);
}

/** Tells the server when the browser has replaced the subscription, or the site's key has changed. */
async function renew(registration, known) {
  const fields = await subscribe(registration);
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.value;
  if (fields.endpoint === known.endpoint || !token) return;
  const body = new URLSearchParams({ ...fields, renew: 1, csrfmiddlewaretoken: token });
  const { status } = await fetch(site.dataset.subscribe, { method: "POST", body });
  if (status === 204) remember(fields);
  if (status === 410) await turnOff();
}

async function start() {
  const known = stored();
  if (known && account && known.account !== account) return turnOff();
  // A site on the reader's own machine never loses its signal, so there the worker is only for push.
  if (!known && location.protocol !== "https:") return;
  const registration = await register();
  if (known && account && Notification.permission === "granted") await renew(registration, known);
}

// A private window may refuse the worker, and a renewal may find no signal. The next page tries again.
export const started = start().catch(() => null);
