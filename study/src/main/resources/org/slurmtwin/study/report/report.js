"use strict";
// Draws the charts that #charts describes. Users' text reaches the page only as textContent.
const root = document.documentElement;
const PRINT_WIDTH = 680;
const PALETTE = ["blue", "orange", "green", "purple", "red", "sky"];
const DASHES = [[], [8, 4], [2, 3], [10, 3, 2, 3], [4, 4], [14, 4]];
const DASH_SIGNS = ["━━", "╍╍", "┅┅", "━·", "┉┉", "━ ━"];
const SPAN_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200]
  .concat([1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000].map(days => days * 86400));

const colour = name => getComputedStyle(root).getPropertyValue("--" + name).trim();
const number = value => value.toLocaleString("en", {maximumFractionDigits: Math.abs(value) < 100 ? 2 : 0});
const percent = value => number(100 * value) + "%";

function span(seconds) {
  const parts = [];
  let left = Math.round(Math.abs(seconds));
  for (const [size, unit] of [[86400, "d"], [3600, "h"], [60, "m"], [1, "s"]]) {
    if (left >= size && parts.length < 2) parts.push(Math.floor(left / size) + unit);
    left %= size;
  }
  return (seconds < 0 ? "-" : "") + (parts.join(" ") || "0");
}

const formatOf = unit => ({span, percent})[unit] || number;

function axis(unit, more) {
  return {
    stroke: () => colour("soft"),
    grid: {stroke: () => colour("rule"), width: 1},
    ticks: {show: false},
    values: (plot, ticks) => ticks.map(formatOf(unit)),
    ...(unit === "span" && {incrs: SPAN_STEPS}),
    ...more,
  };
}

function append(parent, tag, className, text) {
  return parent.appendChild(Object.assign(document.createElement(tag), {className, textContent: text}));
}

/** Makes a plot with a key of [name, colour, sign] below it, and the lines of tip(plot) on hover. */
function draw(box, options, data, key, tip, paint) {
  const label = append(box, "div", "tip", "");
  label.hidden = true;
  const hover = plot => {
    const left = plot.cursor.left;
    const lines = left >= 0 && plot.over.matches(":hover") ? tip(plot) : [];
    label.hidden = lines.length === 0;
    label.textContent = lines.join("\n");
    const at = left + plot.over.offsetLeft;
    label.style.left = Math.max(0, at > box.clientWidth / 2 ? at - label.offsetWidth - 16 : at + 16) + "px";
  };
  const clipped = plot => {
    const {ctx, bbox} = plot;
    ctx.save();
    ctx.beginPath();
    ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
    ctx.clip();
    paint(plot, ctx);
    ctx.restore();
  };
  const hooks = {setCursor: [hover], draw: paint ? [clipped] : []};
  const plot = new uPlot({width: box.clientWidth, legend: {show: false}, hooks, ...options}, data, box);
  const line = append(box, "div", "key", "");
  for (const [name, shade, sign] of key) {
    const item = append(line, "span", "", "");
    append(item, "b", "", sign || "■").style.color = `var(--${shade})`;
    item.append(name);
  }
  box.setAttribute("role", "img");
  box.setAttribute("aria-label", box.previousSibling.textContent);
  return plot;
}

function paintFaults(plot, ctx, faults) {
  const size = 5 * devicePixelRatio;
  ctx.fillStyle = colour("ink");
  for (const [time] of faults) {
    const x = plot.valToPos(time, "x", true);
    ctx.beginPath();
    ctx.moveTo(x - size, plot.bbox.top);
    ctx.lineTo(x + size, plot.bbox.top);
    ctx.lineTo(x, plot.bbox.top + 2 * size);
    ctx.fill();
  }
}

function paintMoment(plot, ctx, time) {
  const x = plot.valToPos(time, "x", true);
  ctx.strokeStyle = colour("ink");
  ctx.lineWidth = devicePixelRatio;
  ctx.setLineDash([3 * devicePixelRatio, 3 * devicePixelRatio]);
  ctx.beginPath();
  ctx.moveTo(x, plot.bbox.top);
  ctx.lineTo(x, plot.bbox.top + plot.bbox.height);
  ctx.stroke();
}

const faultsNear = (plot, faults) => faults
  .filter(([time]) => Math.abs(plot.valToPos(time, "x") - plot.cursor.left) < 6)
  .slice(0, 6)
  .map(([time, what]) => `▼ ${span(time)}: ${what}`);

const timeCursor = {y: false, points: {show: false}, sync: {key: "time"}};
const fromZero = (plot, least, most) => [Math.min(0, least), most > 0 ? most * 1.08 : 1];

const kinds = {
  /** Areas on top of each other: series of [name, colour, mean in each step of time]. */
  stack(box, {step, end, series, faults, lastSubmit}) {
    const x = series[0][2].map((value, i) => i * step).concat(Math.max(1, end));
    let sums = x.map(() => 0);
    const tops = series.map(([, , values]) => sums = sums.map((sum, i) => sum + values[Math.min(i, values.length - 1)]));
    const areas = series.map(([, shade]) => ({
      fill: () => colour(shade), width: 0, points: {show: false}, paths: uPlot.paths.stepped({align: 1}),
    }));
    const tip = plot => {
      const i = Math.min(x.length - 2, Math.max(0, Math.floor(plot.posToVal(plot.cursor.left, "x") / step)));
      return [span(x[i]), ...series.map(([name, , values]) => `${name}: ${number(values[i])}`), ...faultsNear(plot, faults)];
    };
    const options = {
      height: 160, cursor: timeCursor, series: [{}, ...areas.reverse()],
      scales: {x: {time: false}, y: {range: fromZero}},
      axes: [axis("span", {size: 28, space: 70}), axis("", {size: 80})],
    };
    const drains = lastSubmit > 0.05 * end && lastSubmit < 0.9 * end;
    const key = series.map(one => one.slice(0, 2)).concat(drains ? [["Last submission", "ink", "┊"]] : []);
    return draw(box, options, [x, ...tops.reverse()], key, tip, (plot, ctx) => {
      paintFaults(plot, ctx, faults);
      if (drains) paintMoment(plot, ctx, lastSubmit);
    });
  },

  /** A timeline: spans of [first row, rows, from, to, index in kinds, index in names or -1]. */
  spans(box, {end, rows, kinds, spans, names, faults}) {
    const paint = (plot, ctx) => {
      const shades = kinds.map(([, shade]) => colour(shade));
      const unit = plot.valToPos(1, "y", true) - plot.valToPos(0, "y", true);
      for (const [row, count, from, to, kind] of spans) {
        const left = plot.valToPos(from, "x", true);
        const width = Math.max(to > from ? 1 : 0, plot.valToPos(to, "x", true) - left);
        ctx.fillStyle = shades[kind];
        ctx.fillRect(left, plot.valToPos(row, "y", true), width, Math.max(1, count * unit - (unit > 4 ? 1 : 0)));
      }
      paintFaults(plot, ctx, faults);
    };
    const tip = plot => {
      const time = plot.posToVal(plot.cursor.left, "x");
      const at = Math.floor(plot.posToVal(plot.cursor.top, "y"));
      const here = spans.filter(([row, count, from, to]) => row <= at && at < row + count && from <= time && time <= to);
      const lines = here.slice(0, 8).map(([, , from, to, kind, name]) =>
        `${names[name] ?? kinds[kind][0]}: ${span(from)} to ${span(to)}`);
      return [rows[at] ?? "", ...lines, ...faultsNear(plot, faults)];
    };
    const rowAxis = axis("", {
      size: 80, space: 16, grid: {show: false}, incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000],
      splits: (plot, i, least, most, step) =>
        rows.map((name, row) => row + 0.5).filter((middle, row) => row % step === 0 && middle > least && middle < most),
      values: (plot, ticks) => ticks.map(tick => rows[Math.floor(tick)].slice(-11)),
    });
    const options = {
      height: Math.min(420, 60 + 14 * rows.length),
      cursor: {points: {show: false}, drag: {x: true, y: true, uni: 20}},
      series: [{}, {paths: () => null, points: {show: false}}],
      scales: {x: {time: false}, y: {dir: -1, range: () => [0, rows.length]}},
      axes: [axis("span", {size: 28, space: 70}), rowAxis],
    };
    const used = kinds.filter((kind, i) => spans.some(one => one[4] === i));
    return draw(box, options, [[0, Math.max(1, end)], [0, rows.length]], used, tip, paint);
  },

  /** Lines: series of [name, values] over x, whose labels, if given, stand for the numbers. */
  lines(box, {x, labels, xName, unit, series}) {
    const nameOf = at => labels ? labels[at] ?? "" : number(at);
    const lines = series.map((one, i) => ({
      stroke: () => colour(PALETTE[i % 6]), dash: DASHES[i % 6], width: 2,
      points: {show: x.length <= 40, fill: () => colour(PALETTE[i % 6])},
    }));
    const tip = ({cursor: {idx}}) => idx == null ? [] : [`${xName} ${nameOf(x[idx])}`,
      ...series.filter(([, values]) => values[idx] != null).map(([name, values]) => `${name}: ${formatOf(unit)(values[idx])}`)];
    const longest = Math.max(...x.map(at => nameOf(at).length));
    const options = {
      height: 220, series: [{}, ...lines], padding: [10, Math.max(25, 4 * longest), 0, 0],
      scales: {x: {time: false}, y: {range: fromZero}},
      axes: [
        axis("", {
          label: xName, size: 28, space: 20 + 7 * longest, incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000],
          values: (plot, ticks) => ticks.map(nameOf),
        }),
        axis(unit, {size: 80}),
      ],
    };
    const key = series.length < 2 ? [] : series.map(([name], i) => [name, PALETTE[i % 6], DASH_SIGNS[i % 6]]);
    return draw(box, options, [x, ...series.map(([, values]) => values)], key, tip);
  },

  /** Points of [x, y, index in kinds, name]; the frontier's are joined. Kind 0 is of least note. */
  scatter(box, {points, frontier, kinds, xName, yName, xUnit, yUnit}) {
    const noted = points.filter(point => point[2] > 0).map(point => point[1]);
    const ceiling = 2 * Math.max(0, ...noted) || Infinity;
    const place = (plot, [x, y], canvas) =>
      [plot.valToPos(x, "x", canvas), plot.valToPos(Math.min(y, ceiling), "y", canvas)];
    const paint = (plot, ctx) => {
      ctx.strokeStyle = colour("blue");
      ctx.lineWidth = 1.5 * devicePixelRatio;
      ctx.beginPath();
      frontier.forEach(([x, y]) => ctx.lineTo(plot.valToPos(x, "x", true), plot.valToPos(y, "y", true)));
      ctx.stroke();
      ctx.textAlign = "center";
      ctx.textBaseline = "middle";
      kinds.forEach(([, shade, sign], kind) => {
        ctx.fillStyle = colour(shade);
        ctx.font = `${(sign === "★" ? 28 : 16) * devicePixelRatio}px sans-serif`;
        points.filter(point => point[2] === kind).forEach(point => ctx.fillText(sign, ...place(plot, point, true)));
      });
    };
    const tip = plot => points
      .filter(point => {
        const [left, top] = place(plot, point, false);
        return Math.hypot(left - plot.cursor.left, top - plot.cursor.top) < 9;
      })
      .slice(0, 5)
      .map(([x, y, , name]) => `${name}: ${xName} ${formatOf(xUnit)(x)}, ${yName} ${formatOf(yUnit)(y)}`);
    const around = values => {
      const [least, most] = [Math.min(...values), Math.max(...values)];
      const margin = (most - least || Math.abs(most) || 1) * 0.06;
      return [least - margin, most + margin];
    };
    const positive = unit => (plot, ticks) => ticks.map(tick => tick < 0 ? "" : formatOf(unit)(tick));
    const ys = around(points.map(point => Math.min(point[1], ceiling)));
    const options = {
      height: 340, cursor: {points: {show: false}, drag: {x: true, y: true, uni: 20}},
      series: [{}, {paths: () => null, points: {show: false}}],
      scales: {x: {time: false}, y: {range: () => ys}},
      axes: [
        axis(xUnit, {label: xName, size: 28, space: 70, values: positive(xUnit)}),
        axis(yUnit, {label: yName, size: 64, values: positive(yUnit)}),
      ],
    };
    const used = kinds.filter((kind, i) => points.some(point => point[2] === i));
    if (points.some(point => point[1] > ceiling)) used.push(["at the top edge: off the scale", kinds[0][1], kinds[0][2]]);
    return draw(box, options, [around(points.map(point => point[0])), ys], used, tip, paint);
  },
};

root.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
const boxes = document.querySelectorAll(".chart");
const plots = JSON.parse(document.getElementById("charts").textContent)
  .map((chart, i) => kinds[chart.kind](boxes[i], chart));

/** Draws again, in the colours and at the width that now hold. */
function refresh(width) {
  plots.forEach((plot, i) => plot.batch(() => {
    plot.setSize({width: width || boxes[i].clientWidth, height: plot.height});
    plot.redraw(false, true);
  }));
}

let darkOnScreen = false;
addEventListener("resize", () => matchMedia("print").matches || refresh());
addEventListener("beforeprint", () => {
  darkOnScreen = root.classList.contains("dark");
  root.classList.remove("dark");
  refresh(PRINT_WIDTH);
});
addEventListener("afterprint", () => {
  root.classList.toggle("dark", darkOnScreen);
  refresh();
});
document.getElementById("theme").addEventListener("click", () => {
  root.classList.toggle("dark");
  refresh();
});
