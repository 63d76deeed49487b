package dev.isopath.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isopath.cli.report.Browser;
import dev.isopath.engine.normal.NormalStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NormalsAndCheckTest {
    @TempDir
    Path folder;

    @Test
    void normalsAreTheLibrarysStreamToTheBit() {
        Run run = Run.of("normals", "--count", 70_001, "--mean", -3, "--sd", 2, "--seed", 0);
        assertThat(run.rows().stream()
                        .mapToDouble(row -> Double.parseDouble(row.get("value")))
                        .toArray())
                .isEqualTo(NormalStream.of(0).scaled(-3, 2).samples(70_001).toArray());
        assertThat(Run.of("normals", "--count", 1, "--sd", -1).err()).contains("0 or more");
    }

    @Test
    void checkPassesOurSamplerAndStatesItsFalseAlarmRate() {
        Run run = Run.of("check", "--count", "1e5");
        assertThat(run.status()).isZero();
        assertThat(run.out())
                .contains("p-value", "passed all 27 tests", "once in 1000 seeds", "Fingerprint")
                .doesNotContain("FAIL");
    }

    @Test
    void checkFailsABadSamplerAndRefusesTooFewValues() {
        Run run = Run.of("check", "--count", "1e5", "--sampler", "gap", "--format", "csv");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.rows().get(0)).containsEntry("group", "source").containsEntry("verdict", "FAIL");
        assertThat(Run.of("check", "--count", 10, "--report", folder.resolve("a.html"))
                        .status())
                .isEqualTo(2);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    @Tag("full")
    void theReportDrawsItsFourChartsInABrowser() throws Exception {
        Path page = folder.resolve("check.html");
        Run.of("check", "--count", "1e5", "--sampler", "same-uniform", "--report", page);
        String shown = Browser.render(page, folder);
        assertThat(shown.split("<svg", -1)).hasSize(5);
        assertThat(shown).contains("same-uniform FAILED", ">normal quantile</text>", "class=\"alarm\"");
    }
}
