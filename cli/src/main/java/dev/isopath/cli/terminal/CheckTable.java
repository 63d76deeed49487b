package dev.isopath.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isopath.api.check.CheckResult;
import dev.isopath.api.check.Finding;
import dev.isopath.api.check.NormalCheck;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The results of {@code check} for reading. */
public final class CheckTable {
    public static final List<String> HEADINGS = List.of("group", "test", "measure", "statistic", "p-value", "verdict");

    /** Below this a p-value says no more than that it is small. */
    private static final double SMALLEST_SHOWN = 1e-15;

    private CheckTable() {}

    public static void print(CheckResult result, OutputStream out) throws IOException {
        TextTable table = new TextTable();
        HEADINGS.subList(0, 3).forEach(table::text);
        HEADINGS.subList(3, 5).forEach(table::number);
        table.text(HEADINGS.get(5));
        result.findings().forEach(finding -> table.add(cells(finding)));
        table.print(out);
        out.write(("\n" + String.join("\n", summary(result)) + "\n").getBytes(UTF_8));
    }

    public static List<String> cells(Finding finding) {
        double statistic = finding.statistic();
        String shown = statistic == Math.rint(statistic) ? Digits.given(statistic) : Digits.significant(statistic, 4);
        double p = finding.pValue().orElse(1);
        String pValue = p < SMALLEST_SHOWN ? "<1e-15" : Digits.significant(p, 2);
        return List.of(
                finding.group(),
                finding.test(),
                finding.measure(),
                shown,
                finding.pValue().isPresent() ? pValue : "",
                verdict(finding));
    }

    public static String verdict(Finding finding) {
        return finding.passed() ? "pass" : "FAIL";
    }

    /** The verdict, the false-alarm rate and the fingerprint, a sentence each. */
    public static List<String> summary(CheckResult result) {
        long failed =
                result.findings().stream().filter(finding -> !finding.passed()).count();
        int tests = result.findings().size();
        return List.of(
                result.candidate().label() + (failed == 0 ? " passed all " : " FAILED " + failed + " of ") + tests
                        + " tests, on " + result.count() + " values from seed " + result.seed() + ".",
                "A test fails below p = " + Digits.significant(NormalCheck.TEST_LEVEL, 2)
                        + ", so a sound sampler fails the table about once in "
                        + Math.round(1 / NormalCheck.FALSE_ALARM_RATE) + " seeds.",
                "Fingerprint of the values: " + result.fingerprint());
    }
}
