package dev.isopath.api;

import static dev.isopath.api.Inputs.ROOT;
import static dev.isopath.api.Inputs.call;
import static dev.isopath.api.Inputs.price;
import static dev.isopath.api.Inputs.valuation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isopath.pricing.Failure;
import dev.isopath.pricing.Outcome;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Valuation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The European Central Bank's euro reference rates, as downloaded. They are not part of the project. */
class EcbFixingsTest {
    private static final Path RATES = ROOT.resolve("../shared/market/ecb_eur_fx_2015_2023.csv");

    private static PricedRow priceOnEcbRates(String changes) {
        assumeTrue(Files.exists(RATES), "the ECB's rates are not here");
        ReadOptions options = ReadOptions.on(LocalDate.of(2024, 1, 2));
        MarketData market = MarketData.of(Map.of("fixings", TableSource.of(RATES)), options);
        return price(call("rate=0 calendar=TARGET " + changes), market, options, Settings.DEFAULT)
                .get(0);
    }

    @Test
    void theDollarAveraged1_0812686275In2023() {
        Valuation average = valuation(priceOnEcbRates("underlying=USD spot=1.1 product=asian strike=0 fixings=daily"
                + " fixing_start=2023-01-01 expiry=2023-12-31 payment_date=2024-01-03"));
        assertThat(average.price()).isCloseTo(1.0812686275, within(1e-10));
        assertThat(average.standardError()).isZero();
    }

    @Test
    void theFrancKnockedOutOnTheDayThatItsFloorWasLifted() {
        Valuation option = valuation(priceOnEcbRates("underlying=CHF spot=1.2 strike=1 product=barrier"
                + " barrier_type=down_out barrier=1.10 monitoring=daily barrier_start=2015-01-02 expiry=2024-06-28"));
        assertThat(option.price()).isZero();
        assertThat(option.message()).contains("2015-01-15");
    }

    @Test
    void aRoubleAverageOver2022LacksItsFixings() {
        Outcome outcome = priceOnEcbRates("underlying=RUB product=asian fixings=daily fixing_start=2022-01-03"
                        + " fixing_end=2022-12-30 expiry=2024-01-31")
                .outcome();
        assertThat(outcome).isInstanceOf(Failure.class);
        assertThat(outcome.message()).contains("RUB", "2022-03-02");
    }
}
