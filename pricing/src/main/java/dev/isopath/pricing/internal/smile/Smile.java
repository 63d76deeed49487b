package dev.isopath.pricing.internal.smile;

import dev.isopath.pricing.terms.Time;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The quotes of one expiry.
 *
 * @param time years from today
 * @param duration the change in the log of the forward for each 1.00 of interest rate
 * @param points by rising strike
 */
public record Smile(Time expiry, double time, double forward, double duration, List<Point> points) {
    /**
     * One option's Black volatility.
     *
     * @param interpolated whether it comes from its neighbours, in place of a quote that was set aside
     */
    public record Point(double strike, double volatility, boolean interpolated) {}

    Smile with(List<Point> others) {
        return new Smile(expiry, time, forward, duration, List.copyOf(others));
    }

    /** Without the interpolated points. */
    public Smile quoted() {
        return with(points.stream().filter(point -> !point.interpolated).toList());
    }

    public int size() {
        return points.size();
    }

    /** log(strike / forward). */
    public double moneyness(int quote) {
        return StrictMath.log(points.get(quote).strike / forward);
    }

    public double volatility(int quote) {
        return points.get(quote).volatility;
    }

    /** Linear between the strikes, and flat beyond them. */
    public double volatilityAt(double strike) {
        Point below = points.get(0);
        if (strike <= below.strike) return below.volatility;
        for (Point above : points) {
            if (strike < above.strike) {
                double share = (strike - below.strike) / (above.strike - below.strike);
                return below.volatility + share * (above.volatility - below.volatility);
            }
            below = above;
        }
        return below.volatility;
    }

    public double atTheMoney() {
        return volatilityAt(forward);
    }

    /** Whether some quote is near enough to the forward to have any value. */
    public boolean reachesTheMoney() {
        return IntStream.range(0, size()).anyMatch(quote -> distance(quote) < SliceFit.WING);
    }

    /** How many of its own standard deviations a quote's strike is from the forward. */
    double distance(int quote) {
        return Math.abs(moneyness(quote)) / (volatility(quote) * Math.sqrt(time));
    }

    /** The same strikes, with an amount added to every volatility and one to the interest rate. */
    Smile shifted(double volatility, double rate) {
        List<Point> moved = points.stream()
                .map(point -> new Point(point.strike, point.volatility + volatility, point.interpolated))
                .toList();
        return new Smile(expiry, time, forward * StrictMath.exp(rate * duration), duration, moved);
    }
}
