package dev.isopath.pricing.smile;

import static dev.isopath.pricing.smile.Markets.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.isopath.pricing.Estimate;
import dev.isopath.pricing.Greeks;
import dev.isopath.pricing.Method;
import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.calibration.Calibration;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Dividend;
import dev.isopath.pricing.market.Heston;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.ModelChoice;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.Average;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.DigitalOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.product.TouchOption;
import dev.isopath.pricing.terms.InvalidTermException;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import dev.isopath.pricing.risk.ExposureProfile;
import dev.isopath.pricing.risk.ExposureResult;
import dev.isopath.pricing.risk.ExposureSettings;
import dev.isopath.pricing.risk.Position;
import dev.isopath.pricing.risk.RiskRow;
import dev.isopath.pricing.risk.RiskSettings;
import dev.isopath.pricing.risk.ScenarioSet;
import dev.isopath.pricing.risk.ScenarioSettings;
import dev.isopath.pricing.risk.Shock;
import dev.isopath.pricing.risk.StressRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import java.nio.file.Path;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Fits, the choice of steps and the paths depend on neither the threads nor the machine. */
class SmileBitsTest {
    /** Prints the results, in a JVM with other flags. */
    public static void main(String[] args) {
        System.out.print(results(2));
    }

    private static String results(int threads) {
        StringBuilder text = new StringBuilder();
        text.append(Calibration.heston(SKEWED, "A").heston());
        try (Pricer pricer = Pricer.withThreads(threads)) {
            for (Market market : List.of(SKEWED, heston(FELLER_FAILS))) {
                for (String name : List.of("put", "asian", "continuous barrier", "continuous lookback")) {
                    for (Method method : Method.values()) {
                        Settings settings = Settings.DEFAULT.withMethod(method).withPaths(1501).withGreeks(name.equals("asian"));
                        text.append(pricer.price(products(0).get(name), market, settings));
                    }
                }
            }
        }
        return text.toString();
    }

    @Test
    void threadsDoNotMoveABit() {
        assertThat(results(7)).isEqualTo(results(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--add-modules=jdk.incubator.vector -Disopath.kernels=vector", "-XX:TieredStopAtLevel=1 -XX:UseAVX=1"})
    void norDoTheKernelsOrTheCompiler(String flags) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-XX:+IgnoreUnrecognizedVMOptions");
        command.addAll(List.of(flags.split(" ", -1)));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), SmileBitsTest.class.getName()));
        Process process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8)).isEqualTo(results(2));
    }
}
