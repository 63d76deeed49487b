package dev.isopath.api.internal.market;

import dev.isopath.api.internal.table.Choices;
import dev.isopath.api.internal.table.Column;
import dev.isopath.pricing.product.OptionType;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns of a market's tables. A book shares those that it may override. */
public final class MarketColumns {
    public static final Column UNDERLYING = Column.names("underlying", "underlyings", "underlier")
            .orElse("ticker", "symbol", "asset", "reference", "name");
    public static final Column CURRENCY =
            Column.text("currency", "ccy", "payout currency", "payoff currency", "payment currency");
    public static final Column SPOT = Column.numbers("spot", "spot price", "spots", "underlying price");
    public static final Column VOLATILITY = Column.numbers(
                    "volatility", "vol", "vols", "volatilities", "sigma", "implied vol", "implied volatility")
            .orElse(
                    "iv",
                    "mid iv",
                    "iv mid",
                    "mid vol",
                    "vol mid",
                    "mid volatility",
                    "ivol",
                    "impl vol",
                    "imp vol",
                    "impl volatility",
                    "implied vols",
                    "implied volatilities",
                    "black vol",
                    "mark iv",
                    "atm vol");
    public static final Column DIVIDEND_YIELD = Column.numbers(
                    "dividend_yield",
                    "div yield",
                    "div yld",
                    "dvd yld",
                    "dividend yld",
                    "dividend yields",
                    "dividend rate",
                    "foreign rate")
            .orElse("yield", "q");
    public static final Column RATE = Column.numbers("rate", "rates", "zero rate", "interest rate", "risk free rate");
    public static final Column STRIKE = Column.numbers("strike", "strike price");
    public static final Column EXPIRY = Column.times(
                    "expiry", "expiry date", "expiration", "expiration date", "exercise date")
            .orElse("maturity", "maturity date", "tenor", "exp date");
    public static final Column OPTION_TYPE =
            Column.text("option_type", "put call", "call put", "cp").orElse("type", "cp flag", "right");
    public static final Choices<OptionType> OPTION_TYPES =
            Choices.of(OptionType.CALL, "call c calls").or(OptionType.PUT, "put p puts");
    public static final Column CALENDAR = Column.text("calendar", "holiday calendar", "fixing calendar");
    public static final Column CORRELATION = Column.numbers("correlation", "correlations", "corr", "correl");
    public static final Column HESTON_V0 = Column.numbers("heston_v0");
    public static final Column HESTON_KAPPA = Column.numbers("heston_kappa");
    public static final Column HESTON_THETA = Column.numbers("heston_theta");
    public static final Column HESTON_XI = Column.numbers("heston_xi");
    public static final Column HESTON_RHO = Column.numbers("heston_rho");

    /** Headings for what moves a forward, which may or may not be the whole yield. */
    public static final Map<String, Column> YIELD_LOOKALIKES = Stream.of(
                    "dividend",
                    "dividends",
                    "div",
                    "yield",
                    "repo",
                    "repo rate",
                    "borrow",
                    "borrow cost",
                    "borrow rate",
                    "cost of carry")
            .collect(Collectors.toUnmodifiableMap(heading -> heading, heading -> DIVIDEND_YIELD));

    static final Column FOREIGN_CURRENCY = Column.text("foreign_currency", "foreign ccy");
    static final Column DRIFT = Column.numbers("drift");
    static final Column TENOR =
            Column.times("tenor").orElse("maturity", "maturity date", "pillar", "term", "expiry", "date");
    static final Column DISCOUNT_FACTOR = Column.numbers("discount_factor", "df");
    static final Column COMPOUNDING = Column.text("compounding");
    static final Column DAY_COUNT = Column.text("day_count", "day counter", "day count convention");
    static final Column EX_DATE = Column.times("date", "ex date", "ex dividend date", "ex div date", "ex/eff date");
    static final Column AMOUNT = Column.numbers("amount").orElse("dividend", "dividends", "cash amount", "value");
    static final Column CONTRACT = Column.text("contract_symbol", "option symbol", "contract name");
    static final Column BID = Column.numbers("bid", "bid price", "best bid");
    static final Column ASK = Column.numbers("ask", "ask price", "offer", "best offer", "best ask");
    static final Column LAST_TRADED = Column.text("last_trade_date", "last trade time", "last traded");
    static final Column CALENDAR_NAME =
            Column.names("calendar", "holiday calendar").orElse("mic", "exchange", "code", "name");
    static final Column HOLIDAY = Column.times("date", "holiday date").orElse("holiday", "day");
    static final Column FIRST = Column.names("first", "underlying 1", "asset 1", "ticker 1", "name 1");
    static final Column SECOND = Column.names("second", "underlying 2", "asset 2", "ticker 2", "name 2");

    private MarketColumns() {}
}
