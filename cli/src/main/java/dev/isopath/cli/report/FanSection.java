package dev.isopath.cli.report;

import dev.isopath.pricing.risk.Fan;
import dev.isopath.pricing.terms.Time;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws how prices spread over the scenarios. */
final class FanSection {
    private static final String BLUE = "#3b6ea8";

    private FanSection() {}

    static void add(Page page, List<Fan> fans) {
        if (fans.isEmpty()) return;
        page.heading("Scenarios of the most traded underlyings");
        page.charts(fans.stream().map(FanSection::chart).toList());
    }

    private static Chart chart(Fan fan) {
        double horizon = fan.times().get(fan.times().size() - 1);
        boolean inDays = horizon < 0.5;
        List<Double> times = fan.times().stream()
                .map(time -> inDays ? time * Time.DAYS_A_YEAR : time)
                .toList();
        Chart chart = new Chart(fan.underlying(), inDays ? "days" : "years", "price");
        List<Fan.Band> bands = fan.bands();
        for (int outer = 0; outer < bands.size() / 2; outer++) {
            Fan.Band low = bands.get(outer);
            Fan.Band high = bands.get(bands.size() - 1 - outer);
            // Out along the top and back along the bottom, so that the filled area is the band between them.
            List<double[]> back = points(times, low.prices());
            Collections.reverse(back);
            List<double[]> outline = points(times, high.prices());
            outline.addAll(back);
            Map<String, Object> band = decoration(outline, 0);
            band.put("areaStyle", Map.of("color", BLUE, "opacity", 0.18));
            band.put("itemStyle", Map.of("color", BLUE, "opacity", 0.2 * (outer + 1)));
            chart.add(ReportText.percent(low.probability()) + " to " + ReportText.percent(high.probability()), band);
        }
        for (List<Double> path : fan.paths()) chart.add("", decoration(points(times, path), 0.6));
        List<double[]> median = points(times, bands.get(bands.size() / 2).prices());
        return chart.add("median", Map.of("type", "line", "showSymbol", false, "color", "#d9822b", "data", median));
    }

    /** A line that the pointer passes over. */
    private static Map<String, Object> decoration(List<double[]> points, double width) {
        Map<String, Object> series =
                new TreeMap<>(Map.of("type", "line", "showSymbol", false, "silent", true, "data", points));
        series.put("lineStyle", Map.of("width", width, "color", "#1c2430", "opacity", 0.55));
        series.put("tooltip", Map.of("show", false));
        return series;
    }

    private static List<double[]> points(List<Double> times, List<Double> prices) {
        return IntStream.range(0, times.size())
                .mapToObj(at -> new double[] {times.get(at), prices.get(at)})
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
