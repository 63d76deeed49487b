// Each chart's options are the JSON in the element that follows it.
for (const place of document.querySelectorAll(".chart")) {
  const chart = echarts.init(place, null, { renderer: "svg" });
  chart.setOption(JSON.parse(place.nextElementSibling.textContent));
  addEventListener("resize", () => chart.resize());
}
