package dev.isopath.api.internal.book;

import static dev.isopath.api.internal.market.MarketColumns.CALENDAR;
import static dev.isopath.api.internal.market.MarketColumns.CORRELATION;
import static dev.isopath.api.internal.market.MarketColumns.CURRENCY;
import static dev.isopath.api.internal.market.MarketColumns.DIVIDEND_YIELD;
import static dev.isopath.api.internal.market.MarketColumns.EXPIRY;
import static dev.isopath.api.internal.market.MarketColumns.OPTION_TYPE;
import static dev.isopath.api.internal.market.MarketColumns.RATE;
import static dev.isopath.api.internal.market.MarketColumns.SPOT;
import static dev.isopath.api.internal.market.MarketColumns.STRIKE;
import static dev.isopath.api.internal.market.MarketColumns.UNDERLYING;
import static dev.isopath.api.internal.market.MarketColumns.VOLATILITY;

import dev.isopath.api.internal.market.HestonCells;
import dev.isopath.api.internal.market.MarketColumns;
import dev.isopath.api.internal.table.Column;
import dev.isopath.api.internal.table.Layout;
import dev.isopath.api.internal.table.Preview;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The columns of a book, besides those that it shares with a market's tables. */
public final class BookColumns {
    static final Column ID = Column.text("id").orElse("trade id", "deal id", "trade ref", "trade", "deal");
    static final Column PRODUCT =
            Column.text("product").orElse("product type", "trade type", "instrument type", "instrument", "type");
    static final Column QUANTITY = Column.numbers("quantity", "qty").orElse("units", "contracts", "number of options");
    static final Column SIDE =
            Column.text("side", "long short", "buy sell").orElse("direction", "b/s", "l/s", "position");
    static final Column NETTING_SET = Column.text("netting_set", "netting set id");
    static final Column PAYMENT_DATE = Column.times("payment_date", "payment dates", "pay date")
            .orElse("settlement date", "settle date", "delivery date");
    static final Column MODEL = Column.text("model");

    static final Column BASKET = Column.text("basket", "basket type");
    static final Column WEIGHTS = Column.numbers("weights", "weight", "basket weights");

    static final Column STRIKE_TYPE = Column.text("strike_type", "lookback type");
    static final Column PAYOUT = Column.numbers("payout", "payoff amount", "cash amount", "nominal", "denomination");

    static final Column AVERAGE =
            Column.text("average", "average type", "averaging", "averaging type", "average method", "averaging method");
    static final Column FIXINGS = Column.times("fixings", "fixing dates", "fixing frequency", "averaging dates");
    static final Column FIXING_START =
            Column.times("fixing_start", "fixing start date", "averaging start", "first fixing");
    static final Column FIXING_END = Column.times("fixing_end", "fixing end date", "averaging end", "last fixing");
    static final Column FIXING_WEIGHTS = Column.numbers("fixing_weights");
    static final Column PAST_FIXING_COUNT = Column.numbers("past_fixing_count");
    static final Column PAST_FIXING_AVERAGE = Column.numbers("past_fixing_average");
    static final Column PAST_EXTREME = Column.numbers("past_extreme");

    static final Column BARRIER_TYPE = Column.text("barrier_type");
    static final Column KNOCK_TYPE = Column.text("knock_type");
    static final Column BARRIER = Column.numbers("barrier", "barrier level");
    static final Column LOWER_BARRIER = Column.numbers("lower_barrier", "barrier lower", "low barrier");
    static final Column UPPER_BARRIER = Column.numbers("upper_barrier", "barrier upper", "high barrier");
    static final Column BARRIER_ASSET = Column.text("barrier_asset");
    static final Column MONITORING =
            Column.times("monitoring", "monitoring dates", "barrier monitoring", "knock in monitoring");
    static final Column BARRIER_START = Column.times("barrier_start", "barrier start date", "monitoring start");
    static final Column BARRIER_END = Column.times("barrier_end", "barrier end date", "monitoring end");
    static final Column KNOCKED = Column.text("knocked", "knocked in", "knocked out", "barrier hit");
    static final Column REBATE = Column.numbers("rebate", "rebate amount");
    static final Column REBATE_TIMING = Column.text("rebate_timing", "payout timing");

    static final Column OBSERVATIONS =
            Column.times("observations", "observation dates", "observation frequency", "autocall dates");
    static final Column STRIKE_DATE = Column.times("strike_date", "initial fixing date", "initial valuation date");
    static final Column INITIAL_LEVEL =
            Column.numbers("initial_level", "initial levels", "initial fixing", "initial price");
    static final Column CALL_LEVEL = Column.numbers(
            "call_level", "call levels", "autocall level", "autocall barrier", "autocall trigger", "call barrier");
    static final Column STEP_DOWN = Column.numbers("step_down");
    static final Column FIRST_CALL = Column.times("first_call", "first call date");
    static final Column NON_CALL = Column.numbers("non_call", "non call period", "non call periods");
    static final Column COUPON = Column.numbers("coupon", "coupon per period");
    static final Column ANNUAL_COUPON = Column.numbers("annual_coupon", "coupon pa", "coupon per annum");
    static final Column COUPON_BARRIER = Column.numbers("coupon_barrier", "coupon trigger", "coupon level");
    static final Column MEMORY = Column.text("memory", "coupon memory", "memory coupon");
    static final Column KNOCK_IN_BARRIER =
            Column.numbers("knock_in_barrier", "knock in level", "knock in", "ki barrier", "protection barrier");
    static final Column PUT_STRIKE = Column.numbers("put_strike");

    private static final List<Column> OF_EVERY_ROW = List.of(
            ID,
            UNDERLYING,
            QUANTITY,
            SIDE,
            CURRENCY,
            NETTING_SET,
            EXPIRY,
            PAYMENT_DATE,
            SPOT,
            RATE,
            DIVIDEND_YIELD,
            VOLATILITY,
            BASKET,
            WEIGHTS,
            CORRELATION,
            MODEL);

    /** The terms that some products have and others lack. */
    static final List<Column> OF_PRODUCTS = Arrays.stream(ProductKind.values())
            .flatMap(kind -> termsOf(kind).stream())
            .distinct()
            .toList();

    public static final Layout LAYOUT = Layout.of(
                    List.of("book", "trades", "portfolio"),
                    List.of(PRODUCT),
                    Stream.of(OF_EVERY_ROW, OF_PRODUCTS, HestonCells.COLUMNS)
                            .flatMap(List::stream)
                            .toList())
            .withLookalikes(MarketColumns.YIELD_LOOKALIKES)
            .withLookalikes(Map.ofEntries(
                    Map.entry("maturity", EXPIRY),
                    Map.entry("coupon rate", COUPON),
                    Map.entry("asian type", AVERAGE),
                    Map.entry("past average", PAST_FIXING_AVERAGE),
                    Map.entry("past fixings", PAST_FIXING_COUNT),
                    Map.entry("payment", PAYMENT_DATE),
                    Map.entry("payment lag", PAYMENT_DATE),
                    Map.entry("settlement lag", PAYMENT_DATE)));

    private BookColumns() {}

    /** Whether a table has trades in it. */
    public static boolean isBook(Preview table) {
        return table.cells(LAYOUT, PRODUCT).stream()
                .anyMatch(product -> ProductKind.CHOICES.find(product).isPresent());
    }

    static List<Column> termsOf(ProductKind kind) {
        List<Column> watching = List.of(MONITORING, BARRIER_START, BARRIER_END, CALENDAR);
        List<Column> barrier = with(
                watching,
                BARRIER_TYPE,
                KNOCK_TYPE,
                BARRIER,
                LOWER_BARRIER,
                UPPER_BARRIER,
                BARRIER_ASSET,
                KNOCKED,
                REBATE_TIMING);
        return switch (kind) {
            case EUROPEAN -> List.of(OPTION_TYPE, STRIKE);
            case DIGITAL -> List.of(OPTION_TYPE, STRIKE, PAYOUT);
            case ASIAN ->
                List.of(
                        OPTION_TYPE,
                        STRIKE,
                        STRIKE_TYPE,
                        AVERAGE,
                        FIXINGS,
                        FIXING_START,
                        FIXING_END,
                        FIXING_WEIGHTS,
                        CALENDAR,
                        PAST_FIXING_COUNT,
                        PAST_FIXING_AVERAGE);
            case BARRIER -> with(barrier, OPTION_TYPE, STRIKE, REBATE);
            case TOUCH -> with(barrier, PAYOUT);
            case LOOKBACK -> with(watching, OPTION_TYPE, STRIKE, STRIKE_TYPE, FIXING_START, FIXING_END, PAST_EXTREME);
            case AUTOCALLABLE ->
                with(
                        watching,
                        OBSERVATIONS,
                        STRIKE_DATE,
                        INITIAL_LEVEL,
                        CALL_LEVEL,
                        STEP_DOWN,
                        FIRST_CALL,
                        NON_CALL,
                        COUPON,
                        ANNUAL_COUPON,
                        COUPON_BARRIER,
                        MEMORY,
                        KNOCK_IN_BARRIER,
                        PUT_STRIKE,
                        KNOCKED,
                        PAYOUT);
        };
    }

    private static List<Column> with(List<Column> columns, Column... more) {
        return Stream.concat(columns.stream(), Arrays.stream(more)).toList();
    }

    /** The column of a term, as pricing names it. */
    public static Optional<Column> named(String term) {
        return LAYOUT.columns().stream()
                .filter(column -> column.name().equals(term))
                .findFirst();
    }
}
