// Times are sent in UTC, and shown in the reader's own zone.

export function localiseTimes(root) {
  const now = new Date();
  for (const time of root.querySelectorAll("time[datetime]")) {
    const date = new Date(time.dateTime);
    const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
    const day = date.toDateString() === now.toDateString() ? {} : { day: "numeric", month: "short", year };
    time.textContent = date.toLocaleString(document.documentElement.lang, { ...day, hour: "2-digit", minute: "2-digit" });
  }
}

localiseTimes(document);
