const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 8 });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const precise = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });

const tick = (value) => (Math.abs(value) >= 1e4 ? compact : precise).format(value);
const amount = (value) => (typeof value === "number" ? (Math.abs(value) >= 1e6 ? whole : precise).format(value) : value);

// The ids of one book tend to differ at their ends, so a long one loses its middle.
function shortened(name) {
  const letters = [...name];
  return letters.length > 20 ? letters.slice(0, 9).join("") + "\u2026" + letters.slice(-10).join("") : name;
}

// Each chart's options are the JSON in the element that follows it.
for (const place of document.querySelectorAll(".chart")) {
  const options = JSON.parse(place.nextElementSibling.textContent);
  for (const axis of [options.xAxis, options.yAxis]) {
    const formatter = { value: tick, category: shortened }[axis.type];
    if (formatter) axis.axisLabel = { ...axis.axisLabel, formatter };
  }
  options.tooltip.valueFormatter = amount;
  const chart = echarts.init(place, null, { renderer: "svg" });
  chart.setOption(options);
  addEventListener("resize", () => chart.resize());
}
