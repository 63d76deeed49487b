package dev.isopath.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isopath.pricing.Method;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Splitter;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.Valuation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Here and not beside the splitter, so as to go through every product of the sample book. */
class SplitTradeTest {
    private static final Path BOOK = Path.of(System.getProperty("isopath.root"), "data/book.csv");

    static Stream<Settings> settings() {
        return Stream.of(
                Settings.DEFAULT.withPaths(3_001).withGreeks(true),
                Settings.DEFAULT.withTolerance(1e-7).withMaxPaths(11_000),
                Settings.DEFAULT.withMethod(Method.PLAIN).withTolerance(1e-3));
    }

    @ParameterizedTest
    @MethodSource("settings")
    void piecesMergeToTheBitsOfAnUnbrokenRun(Settings settings) {
        int rounds = 0;
        try (Pricer pricer = Pricer.withThreads(2)) {
            Splitter splitter = pricer.splitter(settings, () -> false);
            for (Trade trade : trades()) {
                Splitter.Step step = splitter.start(trade, 100_000);
                while (step instanceof Splitter.Round round) {
                    List<Splitter.Sums> sums = round.cut(1 + rounds++ % 7).stream()
                            .map(piece -> splitter.tally(trade, piece))
                            .toList();
                    step = splitter.resume(trade, round, sums);
                }
                assertThat(((Splitter.Done) step).outcome())
                        .isInstanceOf(Valuation.class)
                        .isEqualTo(pricer.price(List.of(trade), settings).get(0));
            }
        }
        assertThat(rounds).isGreaterThan(2);
    }

    @Test
    void aMissingPieceIsRefused() {
        try (Pricer pricer = Pricer.withThreads(1)) {
            Splitter splitter =
                    pricer.splitter(Settings.DEFAULT.withMethod(Method.PLAIN).withPaths(4096), () -> false);
            Trade trade = trades().get(0);
            Splitter.Round round = (Splitter.Round) splitter.start(trade, 0);
            for (Splitter.Piece piece : round.cut(2)) {
                List<Splitter.Sums> half = List.of(splitter.tally(trade, piece));
                assertThatThrownBy(() -> splitter.resume(trade, round, half))
                        .isInstanceOf(IllegalArgumentException.class);
            }
        }
    }

    private static List<Trade> trades() {
        List<Trade> trades = new ArrayList<>();
        try (Book book = Book.open(TableSource.of(BOOK), MarketData.none(ReadOptions.DEFAULT), ReadOptions.DEFAULT)) {
            book.forEach(row -> trades.add(row.trade().orElseThrow()));
        }
        return trades;
    }
}
