// Times are sent in UTC, and shown in the reader's own zone.

export function localiseTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const date = new Date(time.dateTime);
    const day = date.toDateString() === new Date().toDateString() ? {} : { day: "numeric", month: "short" };
    time.textContent = date.toLocaleString(document.documentElement.lang, { ...day, hour: "2-digit", minute: "2-digit" });
  }
}

localiseTimes(document);
