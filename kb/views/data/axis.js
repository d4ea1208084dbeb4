// Time is a number of astronomical years: 1942.5 is 1 July 1942, and year 0 is 1 BC.
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const DAY = 1 / 365;

function monthLength(year, month) {
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return [31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
}

/** The moment that lies `days` into a month; January is 0. */
const moment = (year, month, days) => year + (month + days / monthLength(year, month)) / 12;

/** The start of a day given as year * 10000 + month * 100 + day, or with `whole` its end. */
function momentOfDay(number, whole) {
  const year = Math.floor(number / 10000);
  const rest = number - year * 10000;
  return moment(year, Math.floor(rest / 100) - 1, (rest % 100) - (whole ? 0 : 1));
}

const yearLabel = (year) => (year < 1 ? `${1 - year} BC` : year < 100 ? `AD ${year}` : `${year}`);

function yearTicks(from, to, step) {
  const ticks = [];
  // Round numbers on both sides of an era that has no year 0.
  for (let count = Math.floor(from / step) - 1; count * step <= to; count++) {
    const year = count > 0 ? count * step : count * step + 1;
    if (count !== 0 || step > 1) ticks.push({ at: year, label: yearLabel(year) });
  }
  return ticks;
}

function calendarTicks(from, to, months, days) {
  const ticks = [];
  for (let count = Math.floor((from * 12) / months) * months; count <= to * 12; count += months) {
    const year = Math.floor(count / 12);
    const month = count - year * 12;
    const label = `${MONTHS[month]} ${yearLabel(year)}`;
    if (!days) ticks.push({ at: count / 12, label });
    for (let day = 0; days && day + days <= monthLength(year, month); day += days) {
      ticks.push({ at: moment(year, month, day), label: `${day + 1} ${label}` });
    }
  }
  return ticks;
}

/** Round dates between two moments, far enough apart for their labels on an axis of this width. */
function ticksBetween(from, to, width) {
  const room = (pixels) => ((to - from) * pixels) / Math.max(width, 1);
  const days = [1, 2, 7, 14].find((step) => step * DAY >= room(from < 100 ? 105 : 88));
  const months = [1, 2, 3, 6].find((step) => step / 12 >= room(from < 100 ? 90 : 72));
  const power = 10 ** Math.max(0, Math.floor(Math.log10(room(62))));
  const years = [1, 2, 5, 10].map((step) => step * power).find((step) => step >= room(62));
  const ticks = months ? calendarTicks(from, to, months, days) : yearTicks(from, to, years);
  return ticks.filter((tick) => tick.at >= from && tick.at <= to);
}
