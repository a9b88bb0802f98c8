// Someone who has not yet chosen a time zone is offered their browser's.
const zones = document.querySelector("[data-guess-zone] [name=time_zone]");
const canonical = (timeZone) => {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return null; // a zone that this browser does not know
  }
};
const own = canonical(undefined);
const options = [...(zones?.options ?? [])];
const match = options.find(({ value }) => value === own) ?? options.find(({ value }) => canonical(value) === own);
if (match) match.selected = true;
