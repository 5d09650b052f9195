// The server writes times in UTC. Here they are put into the viewer's zone and language.
const clock = { hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" };
const day = { month: "short", day: "numeric" };
const formats = {
  minute: new Intl.DateTimeFormat(undefined, { ...clock, second: undefined }),
  second: new Intl.DateTimeFormat(undefined, clock),
  day: new Intl.DateTimeFormat(undefined, day),
  thisYear: new Intl.DateTimeFormat(undefined, { ...day, ...clock }),
  otherYear: new Intl.DateTimeFormat(undefined, { year: "numeric", ...day, ...clock }),
  full: new Intl.DateTimeFormat(undefined, { year: "numeric", ...day, ...clock, timeZoneName: "short" }),
};

export function format(date, style) {
  return formats[style].format(date);
}

export function moment(date) {
  return format(date, date.getFullYear() === new Date().getFullYear() ? "thisYear" : "otherYear");
}

/** A relative time keeps the server's words, so that a wrong clock here cannot make stale data look fresh. */
export function localizeTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const date = new Date(time.dateTime);
    if (Number.isNaN(date.getTime())) continue;
    time.title = format(date, "full");
    if (!("relative" in time.dataset)) time.textContent = moment(date);
  }
  for (const zone of root.querySelectorAll("[data-zone]")) {
    zone.textContent = formats.full.resolvedOptions().timeZone;
  }
}
