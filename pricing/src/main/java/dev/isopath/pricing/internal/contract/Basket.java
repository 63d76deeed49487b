package dev.isopath.pricing.internal.contract;

import dev.isopath.pricing.payoff.Underlying;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An underlying as positions in a trade's list of assets. Members of no weight are left out. */
public final class Basket {
    private final Underlying.Kind kind;
    private final int[] assets;
    private final double[] weights;

    private Basket(int asset) {
        kind = Underlying.Kind.SINGLE;
        assets = new int[] {asset};
        weights = new double[] {1};
    }

    /** The names are in alphabetical order, and members are kept in that order. */
    Basket(Underlying underlying, List<String> names) {
        List<Underlying.Member> members = underlying.members().stream()
                .filter(member -> member.weight() != 0)
                .sorted(Comparator.comparing(Underlying.Member::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
        assets = members.stream()
                .mapToInt(member -> names.indexOf(member.name()))
                .toArray();
        weights = members.stream().mapToDouble(Underlying.Member::weight).toArray();
        kind = assets.length == 1 && weights[0] == 1 ? Underlying.Kind.SINGLE : underlying.kind();
    }

    /** One of the trade's assets by itself. */
    public static Basket of(int asset) {
        return new Basket(asset);
    }

    public Underlying.Kind kind() {
        return kind;
    }

    public int size() {
        return assets.length;
    }

    public int asset(int member) {
        return assets[member];
    }

    public double weight(int member) {
        return weights[member];
    }

    /** Its price, given the prices of all the trade's assets. */
    public double price(double[] prices) {
        DoubleStream weighted = IntStream.range(0, size()).mapToDouble(m -> weights[m] * prices[assets[m]]);
        return switch (kind) {
            case SINGLE -> prices[assets[0]];
            case SUM -> weighted.reduce(0, Double::sum);
            case BEST_OF -> weighted.max().orElseThrow();
            case WORST_OF -> weighted.min().orElseThrow();
            case GEOMETRIC ->
                IntStream.range(0, size())
                        .mapToDouble(m -> StrictMath.pow(prices[assets[m]], weights[m]))
                        .reduce(1, (product, factor) -> product * factor);
        };
    }

    /** The first member that sets the price of a best-of or a worst-of; -1 for any other basket. */
    int leader(double[] prices) {
        if (kind != Underlying.Kind.BEST_OF && kind != Underlying.Kind.WORST_OF) return -1;
        double price = price(prices);
        return IntStream.range(0, size())
                .filter(m -> weights[m] * prices[assets[m]] == price)
                .findFirst()
                .orElseThrow();
    }

    /** What a tolerance is a fraction of: the sum of |weight| x spot, or the best or worst member. */
    public double scale(double[] spots) {
        if (kind != Underlying.Kind.SUM && kind != Underlying.Kind.GEOMETRIC) return price(spots);
        double sum = 0;
        for (int m = 0; m < size(); m++) sum += Math.abs(weights[m]) * spots[assets[m]];
        return sum;
    }

    /** Whether its price can be negative. */
    public boolean isSpread() {
        return kind == Underlying.Kind.SUM && Arrays.stream(weights).anyMatch(weight -> weight < 0);
    }

    /** Equal baskets always have the same price. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Basket basket
                && kind == basket.kind
                && Arrays.equals(assets, basket.assets)
                && Arrays.equals(weights, basket.weights);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(assets) + Arrays.hashCode(weights);
    }
}
