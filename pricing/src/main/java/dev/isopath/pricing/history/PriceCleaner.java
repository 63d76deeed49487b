package dev.isopath.pricing.history;

import dev.isopath.pricing.internal.text.NumberText;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Takes changes of unit, misprints and unadjusted splits out of a history. Any other jump is real, and stays.
 *
 * <p>A jump is measured against the median return, overall and around it. So faults cannot hide each other as they do
 * in a variance, and the large moves of a crisis are not jumps.
 */
final class PriceCleaner {
    private static final double LOG_OF_100 = StrictMath.log(100);
    /** A unit that only the last few prices have is taken for a fault, and is not the spot's. */
    private static final int FEWEST_IN_A_NEW_UNIT = 5;

    private static final int LONGEST_MISPRINT = 3;
    /** In days. A vendor's slip lasts weeks. Jumps further apart that cancel are likelier two real ones. */
    private static final int LONGEST_PARTIAL_SPLIT = 120;

    private static final int RETURNS_EACH_SIDE = 10;
    private static final List<Double> USUAL_SPLITS =
            List.of(2.0, 3.0, 4.0, 5.0, 7.0, 8.0, 10.0, 15.0, 20.0, 25.0, 50.0);
    /** Any wider, and most crashes of a volatile share would pass for splits. */
    private static final double NEAR_A_USUAL_SPLIT = 0.06;

    private final PriceHistory history;
    private final int firstDay;
    private final Consumer<String> corrections;
    private final int[] days;
    private final double[] closes;
    private final double[] returns;
    private final double overall;

    private PriceCleaner(PriceHistory history, int firstDay, Consumer<String> corrections) {
        this.history = history;
        this.firstDay = firstDay;
        this.corrections = corrections;
        days = history.days();
        closes = history.closes().clone();
        returns = new double[days.length];
        Arrays.setAll(returns, i -> i == 0 ? 0 : logReturn(i - 1, i));
        // Too few returns say nothing of what is usual.
        overall = days.length <= RETURNS_EACH_SIDE ? Double.POSITIVE_INFINITY : standardDeviation(1, days.length);
    }

    /** Tells of each correction from a first day on. */
    static PriceHistory clean(PriceHistory history, int firstDay, Consumer<String> corrections) {
        PriceHistory inOneUnit = new PriceCleaner(history, firstDay, corrections).inOneUnit();
        PriceHistory sound = new PriceCleaner(inOneUnit, firstDay, corrections).withoutMisprints();
        return new PriceCleaner(sound, firstDay, corrections).adjustedForSplits();
    }

    /** Whether the last close, which is the spot, jumps as at a split that is not declared. It may as well be a misprint. */
    static boolean endsInDoubt(PriceHistory history) {
        if (history.splits().isPresent()) return false;
        PriceCleaner cleaner = new PriceCleaner(history, 0, correction -> {});
        int last = cleaner.days.length - 1;
        return cleaner.isJump(last)
                && cleaner.split(last, cleaner.returns[last]) != 0
                && IntStream.rangeClosed(1, LONGEST_MISPRINT)
                        .noneMatch(back -> cleaner.endOfMisprint(last - back) == last);
    }

    /** No market moves by a factor of about 100 from one close to the next. */
    private PriceHistory inOneUnit() {
        int[] powers = new int[days.length];
        for (int i = 1; i < days.length; i++) {
            boolean changes = Math.abs(Math.abs(returns[i]) - LOG_OF_100) < 0.5;
            powers[i] = powers[i - 1] + (changes ? (int) Math.signum(returns[i]) : 0);
        }
        int last = powers[days.length - 1];
        boolean settled = Arrays.stream(powers, Math.max(0, days.length - FEWEST_IN_A_NEW_UNIT), days.length)
                .allMatch(power -> power == last);
        int unit = settled ? last : Arrays.stream(powers).sorted().toArray()[days.length / 2];
        int[] others =
                IntStream.range(0, days.length).filter(i -> powers[i] != unit).toArray();
        for (int i : others) closes[i] *= StrictMath.pow(100, unit - powers[i]);
        if (others.length > 0) {
            int end = others[others.length - 1];
            report(
                    end,
                    "has " + others.length + " of its prices from " + date(others[0]) + " to " + date(end)
                            + " in a unit 100 times larger or smaller, such as pounds for pence: they are converted");
        }
        return history.with(days, closes);
    }

    /** A misprint is a jump to a price or a few, and a jump back to where the price was. */
    private PriceHistory withoutMisprints() {
        IntStream.Builder kept = IntStream.builder();
        for (int i = 0; i < days.length; i++) {
            for (int end = endOfMisprint(i); i < end; i++) {
                report(
                        i,
                        "is " + NumberText.of(closes[i], 6) + " on " + date(i)
                                + ", far from the prices around it: that is left out as a misprint");
            }
            kept.add(i);
        }
        int[] indices = kept.build().toArray();
        return history.with(
                Arrays.stream(indices).map(i -> days[i]).toArray(),
                Arrays.stream(indices).mapToDouble(i -> closes[i]).toArray());
    }

    private int endOfMisprint(int start) {
        // The first price has none before it, so it must be further off.
        if (start == 0) return days.length > 1 && isJump(1) && Math.abs(returns[1]) > 0.4 && !isJump(2) ? 1 : 0;
        if (!isJump(start)) return start;
        for (int end = start + 1; end <= start + LONGEST_MISPRINT && end < days.length; end++) {
            double net = Math.abs(logReturn(start - 1, end));
            double smaller = Math.min(Math.abs(returns[start]), Math.abs(returns[end]));
            boolean back = net < Math.max(0.1 * smaller, 3.5 * noise(start) * Math.sqrt(end - start + 1));
            if (back && net < smaller / 2 && isJump(end)) return end;
            // A misprint on the day of a split comes back to the split price.
            boolean opposite = returns[start] * returns[end] < 0 && isJump(end) && smaller > 0.4;
            if (opposite
                    && end == start + 1
                    && split(start, logReturn(start - 1, end)) != 0
                    && split(start, returns[start]) == 0) return end;
        }
        return start;
    }

    /** A split is a jump by a declared ratio or, with no declaration, a usual one; or the first of two jumps that cancel. */
    private PriceHistory adjustedForSplits() {
        int[] jumps = IntStream.range(1, days.length)
                .filter(i -> isJump(i) && Math.abs(returns[i]) > 0.15)
                .toArray();
        double[] splits = new double[days.length];
        for (int n = 0; n < jumps.length; n++) {
            int i = jumps[n];
            if (splits[i] == 0) splits[i] = split(i, returns[i]);
            // Among the many jumps of a volatile share some cancel by chance, so these must stand out more.
            boolean extreme = Math.abs(returns[i]) > 10 * noise(i);
            if (splits[i] == 0
                    && extreme
                    && n + 1 < jumps.length
                    && days[jumps[n + 1]] - days[i] <= LONGEST_PARTIAL_SPLIT
                    && Math.abs(returns[i] + returns[jumps[n + 1]])
                            < Math.min(tolerance(i, returns[i]), NEAR_A_USUAL_SPLIT)) {
                splits[i] = (returns[i] - returns[jumps[n + 1]]) / 2;
                splits[jumps[n + 1]] = -splits[i];
            }
            if (splits[i] == 0) continue;
            report(
                    i,
                    "moved " + NumberText.of(100 * StrictMath.expm1(returns[i]), 3) + "% on " + date(i)
                            + ", as at a split that was not applied to every price: those before are multiplied by "
                            + NumberText.of(StrictMath.exp(splits[i]), 4));
        }
        double later = 0;
        for (int i = days.length - 1; i >= 0; i--) {
            closes[i] *= StrictMath.exp(later);
            later += splits[i];
        }
        return history.with(days, closes);
    }

    /** The log of the split's ratio, either way up, that best explains a move in the log price on a day; 0 if none does. */
    private double split(int i, double move) {
        double tolerance = Math.min(tolerance(i, move), history.splits().isPresent() ? 1 : NEAR_A_USUAL_SPLIT);
        return history.splits().orElse(USUAL_SPLITS).stream()
                .mapToDouble(ratio -> Math.copySign(StrictMath.log(ratio), move))
                .filter(log -> Math.abs(log - move) < tolerance)
                .reduce((a, b) -> Math.abs(a - move) <= Math.abs(b - move) ? a : b)
                .orElse(0);
    }

    private double tolerance(int i, double move) {
        return Math.min(0.005 + 3.5 * noise(i), Math.abs(move) / 5);
    }

    /** Returns have fat tails, so a small move must be far more unusual than a large one. */
    private boolean isJump(int i) {
        double size = Math.abs(returns[i]);
        double unusual = size > 0.15 ? 6 : 12;
        return size > 0.02 && size > unusual * overall && size > unusual * noise(i);
    }

    private double noise(int i) {
        int from = Math.max(1, i - RETURNS_EACH_SIDE);
        return Math.max(overall, standardDeviation(from, Math.min(days.length, i + RETURNS_EACH_SIDE + 1)));
    }

    /** From the median absolute return. Days without a trade are left out, unless the price is as good as fixed. */
    private double standardDeviation(int from, int to) {
        double[] sizes = IntStream.range(from, to)
                .mapToDouble(i -> Math.abs(returns[i]))
                .filter(size -> size > 0)
                .sorted()
                .toArray();
        return sizes.length < RETURNS_EACH_SIDE ? 0 : 1.4826 * sizes[sizes.length / 2];
    }

    private double logReturn(int from, int to) {
        return StrictMath.log(closes[to] / closes[from]);
    }

    private void report(int i, String correction) {
        if (days[i] >= firstDay) corrections.accept(history.name() + " " + correction);
    }

    private LocalDate date(int i) {
        return LocalDate.ofEpochDay(days[i]);
    }
}
