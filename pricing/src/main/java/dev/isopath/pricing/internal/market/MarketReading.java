package dev.isopath.pricing.internal.market;

import dev.isopath.engine.internal.model.Correlation;
import dev.isopath.engine.internal.model.ImpossibleCorrelation;
import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.terms.InvalidTermException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Takes from a market what one trade needs, and refuses what is missing or impossible. */
public final class MarketReading {
    private final Market market;
    private final List<Asset> assets;
    private final OptionalDouble strike;

    /** Reads the assets of some names, which are in alphabetical order. */
    public MarketReading(Market market, List<String> names) {
        this(market, names, OptionalDouble.empty());
    }

    /** The strike is where a lognormal reads a smile; with none it reads it at the money. */
    public MarketReading(Market market, List<String> names, OptionalDouble strike) {
        this.strike = strike;
        this.market = market;
        this.assets = names.stream().map(market::asset).toList();
        for (Asset asset : assets) {
            if (!asset.currency().equals(currency())) {
                throw new InvalidTermException(
                        "underlying",
                        assets.get(0).name() + " is in " + currency() + " and " + asset.name() + " is in "
                                + asset.currency() + ": a trade's assets must all be in one currency");
            }
        }
    }

    public String currency() {
        return assets.get(0).currency();
    }

    /**
     * The market to an expiry.
     *
     * @param moves whether anything is left to observe, without which no volatility or correlation is needed
     * @param notes told of a repair, and of quotes that the model does not meet
     */
    public TradeMarket upTo(double expiry, boolean moves, boolean repair, Consumer<String> notes) {
        Curve rates = rates(market, currency());
        if (moves) requireHestonAlone();
        ModelReading models = new ModelReading(market.date(), rates, expiry, strike, notes);
        TradeMarket read = new TradeMarket(
                0,
                currency(),
                rates,
                assets.stream().map(moves ? models::moving : models::settled).toList(),
                moves ? correlation(repair, notes) : Correlation.SINGLE);
        for (int asset = 0; asset < assets.size(); asset++) {
            if (!(read.spotLessDividends(asset) > 0)) {
                throw new InvalidTermException(
                        "spot",
                        "the dividends of " + Quotes.label(assets.get(asset).name())
                                + " up to expiry are worth more than its spot: check their amounts");
            }
        }
        return read;
    }

    static Curve rates(Market market, String currency) {
        RateCurve curve = market.rates().get(currency);
        String owner = currency.isEmpty() ? "the trade's currency" : currency;
        if (curve == null) throw new InvalidTermException("rate", "the market has no rates for " + owner);
        return Curve.of(curve, market.date(), "rate", owner);
    }

    private void requireHestonAlone() {
        Require.that(
                assets.size() == 1 || assets.stream().noneMatch(ModelReading::isHeston),
                "model",
                "the model heston is for one asset, and this has " + assets.size() + ": use local-vol or gbm");
    }

    private Correlation correlation(boolean repair, Consumer<String> notes) {
        double[][] matrix = new double[assets.size()][assets.size()];
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j <= i; j++) {
                String pair = pair(j, i);
                matrix[i][j] = market.correlations()
                        .between(assets.get(i).name(), assets.get(j).name())
                        .orElseThrow(() -> new InvalidTermException(
                                "correlation", "there is no correlation of " + pair + ": give it, even if it is 0"));
                matrix[j][i] = matrix[i][j];
            }
        }
        return Correlation.of(matrix).orElseGet(() -> {
            if (repair) return repaired(matrix, notes);
            String names = Arrays.stream(ImpossibleCorrelation.culprits(matrix))
                    .mapToObj(asset -> assets.get(asset).name())
                    .collect(Collectors.joining(", "));
            throw new InvalidTermException(
                    "correlation",
                    "the correlations of assets " + names + " are impossible together: correct them, or ask for the"
                            + " nearest valid ones with --repair-correlation");
        });
    }

    private Correlation repaired(double[][] matrix, Consumer<String> notes) {
        double[][] nearest = ImpossibleCorrelation.nearestValid(matrix);
        int row = 1;
        int column = 0;
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j < i; j++) {
                if (Math.abs(nearest[i][j] - matrix[i][j]) > Math.abs(nearest[row][column] - matrix[row][column])) {
                    row = i;
                    column = j;
                }
            }
        }
        double change = nearest[row][column] - matrix[row][column];
        notes.accept("correlations repaired: the largest change is " + Require.text(Math.abs(change), 4) + ", for "
                + pair(column, row) + ", from " + Require.text(matrix[row][column]) + " to "
                + Require.text(nearest[row][column], 6));
        return Correlation.of(nearest).orElseThrow();
    }

    private String pair(int first, int second) {
        return assets.get(first).name() + " with " + assets.get(second).name();
    }
}
